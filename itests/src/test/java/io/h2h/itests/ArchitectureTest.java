package io.h2h.itests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.h2h.itests.fixture.Archive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.osgi.framework.Constants;

/** The lines between the bundles that are shipped. Any bundle of ours that is not part of the host is a capability. */
public class ArchitectureTest {
    @ClassRule
    public static final TemporaryFolder FOLDER = new TemporaryFolder();

    private static final String API = "h2h-api";
    private static final String CAMEL = "h2h-camel-runtime";
    private static final Set<String> SHARED = Set.of(API, "h2h-host-api", "h2h-store");
    private static final Set<String> CORE = Set.of("h2h-camel-core", "h2h-config");
    private static final Map<String, Bundle> BUNDLES = new TreeMap<>();

    private record Bundle(Attributes manifest, JavaClasses classes) {}

    @BeforeClass
    public static void readBundles() throws IOException {
        Path home = Archive.unpackInto(FOLDER.getRoot().toPath()).home();
        try (Stream<Path> files = Files.walk(home.resolve("system/io/h2h"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".jar")).toList()) {
                try (JarFile jar = new JarFile(file.toFile())) {
                    Attributes manifest = jar.getManifest().getMainAttributes();
                    JavaClasses ours = new ClassFileImporter()
                            .withImportOption(location -> location.contains("!/io/h2h/"))
                            .importJar(jar);
                    BUNDLES.put(manifest.getValue(Constants.BUNDLE_SYMBOLICNAME), new Bundle(manifest, ours));
                }
            }
        }
        assertThat(BUNDLES.keySet()).containsAll(SHARED).containsAll(CORE).contains(CAMEL, "h2h-transform");
    }

    @Test
    public void theApiDependsOnNothingElseOfOurs() {
        assertUsesOnly(API, Set.of());
    }

    @Test
    public void theHostDependsOnNoCapability() {
        Stream.concat(CORE.stream(), SHARED.stream()).forEach(name -> assertUsesOnly(name, SHARED));
    }

    @Test
    public void capabilitiesKnowNeitherEachOtherNorTheCore() {
        capabilities().forEach(name -> assertUsesOnly(name, SHARED));
    }

    @Test
    public void capabilitiesExportNothing() {
        assertThat(capabilities())
                .allSatisfy(name ->
                        assertThat(header(name, Constants.EXPORT_PACKAGE)).isEmpty());
    }

    @Test
    public void everyImportIsExactAndMandatory() {
        assertThat(BUNDLES.keySet()).allSatisfy(name -> {
            assertThat(header(name, Constants.IMPORT_PACKAGE))
                    .isNotEmpty()
                    .doesNotContainPattern("resolution:=\"?optional");
            assertThat(header(name, Constants.DYNAMICIMPORT_PACKAGE)).isEmpty();
            assertThat(header(name, Constants.REQUIRE_BUNDLE)).isEmpty();
        });
    }

    private static List<String> capabilities() {
        return BUNDLES.keySet().stream()
                .filter(name -> !SHARED.contains(name) && !CORE.contains(name) && !name.equals(CAMEL))
                .toList();
    }

    private static String header(String bundle, String name) {
        return Objects.requireNonNullElse(BUNDLES.get(bundle).manifest().getValue(name), "");
    }

    private static void assertUsesOnly(String bundle, Set<String> others) {
        String[] allowed = Stream.concat(Stream.of(bundle), others.stream())
                .flatMap(name -> BUNDLES.get(name).classes().stream())
                .map(JavaClass::getPackageName)
                .distinct()
                .toArray(String[]::new);
        noClasses()
                .should()
                .dependOnClassesThat(resideInAPackage("io.h2h..").and(resideOutsideOfPackages(allowed)))
                .because(bundle + " may use only " + others)
                .check(BUNDLES.get(bundle).classes());
    }
}
