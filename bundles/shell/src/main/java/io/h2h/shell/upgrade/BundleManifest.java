package io.h2h.shell.upgrade;

import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.felix.utils.manifest.Clause;
import org.apache.felix.utils.manifest.Parser;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;
import org.osgi.framework.VersionRange;

/**
 * What an upgrade must know of a bundle before it is installed.
 *
 * @param gatewayImports the gateway's packages that it cannot do without
 * @param host the bundle that it is a fragment of, or empty
 */
record BundleManifest(BundleId id, Map<String, VersionRange> gatewayImports, String host) {
    @SuppressWarnings("JdkObsolete") // OSGi gives headers in no other form.
    static BundleManifest of(Bundle bundle) {
        return of(bundle.getHeaders("")::get);
    }

    static BundleManifest at(String location) {
        try (ZipInputStream jar = new ZipInputStream(new URL(location).openStream())) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                if (entry.getName().equals(JarFile.MANIFEST_NAME)) {
                    return of(new Manifest(jar).getMainAttributes()::getValue);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new UpgradeFailure(location + " cannot be read", e);
        }
        throw new UpgradeFailure(location + " is not a bundle.");
    }

    static BundleManifest of(Function<String, @Nullable String> headers) {
        Map<String, VersionRange> imports = new TreeMap<>();
        for (Clause clause : Parser.parseHeader(headers.apply(Constants.IMPORT_PACKAGE))) {
            if (clause.getName().startsWith("io.h2h.")
                    && !Constants.RESOLUTION_OPTIONAL.equals(clause.getDirective(Constants.RESOLUTION_DIRECTIVE))) {
                String range = clause.getAttribute(Constants.VERSION_ATTRIBUTE);
                imports.put(clause.getName(), new VersionRange(Objects.requireNonNullElse(range, "0")));
            }
        }
        return new BundleManifest(
                new BundleId(
                        nameIn(headers.apply(Constants.BUNDLE_SYMBOLICNAME)),
                        Version.parseVersion(headers.apply(Constants.BUNDLE_VERSION))),
                imports,
                nameIn(headers.apply(Constants.FRAGMENT_HOST)));
    }

    boolean usesGateway() {
        return !gatewayImports.isEmpty();
    }

    private static String nameIn(@Nullable String header) {
        Clause[] clauses = Parser.parseHeader(header);
        return clauses.length == 0 ? "" : clauses[0].getName();
    }
}
