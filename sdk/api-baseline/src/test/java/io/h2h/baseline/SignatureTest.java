package io.h2h.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @ProviderType public interface A {}       | @ProviderType public interface A { void b(); }         | 1.2.4 | 1.3.0
            @ConsumerType public interface A {}       | @ConsumerType public interface A { void b(); }         | 1.3.0 | 2.0.0
            @ConsumerType public interface A {}       | @ConsumerType public interface A { default void b() {} } | 1.2.4 | 1.3.0
            public class A { public void b() {} }     | public class A {}                                      | 1.3.0 | 2.0.0
            public record A(int b) {}                 | public record A(int b, int c) {}                       | 1.3.0 | 2.0.0
            public enum A { B }                       | public enum A { B, C }                                 | 1.2.3 | 1.3.0
            public interface A { String B = "x +y"; } | public interface A { String B = "z"; }                 | 1.2.3 | 1.2.4
            public class A {}                         | public class A { private void b() {} }                 | 1.2.2 | 1.2.3
            """)
    void aChangeNeedsItsVersion(String before, String after, String tooLow, String enough) throws Exception {
        Signature released = Signature.parse(compile("p", "1.2.3", before).text());

        assertThat(compile("p", tooLow, after).complaintsAgainst(released))
                .singleElement()
                .asString()
                .startsWith("p needs @Version(\"" + enough + "\")");
        assertThat(compile("p", enough, after).complaintsAgainst(released)).isEmpty();
    }

    @Test
    void aPackageMayNotVanishAndANewOneNeedsAVersion() throws Exception {
        Signature released = compile("p", "1.0.0", "public class A {}");

        assertThat(compile("q", "0.0.0", "public class A {}").complaintsAgainst(released))
                .containsExactlyInAnyOrder("p is gone", "q needs @Version(\"1.0.0\"): ADDED q");
    }

    private Signature compile(String name, String version, String type) throws Exception {
        Path classes = Files.createTempDirectory(folder, name);
        String head = "package " + name + "; import org.osgi.annotation.versioning.*; ";
        List<Path> sources = List.of(
                Files.writeString(classes.resolve("package-info.java"), "@Version(\"" + version + "\") " + head),
                Files.writeString(classes.resolve("A.java"), head + type));
        String[] arguments = {
            "-proc:none",
            "-d",
            classes.toString(),
            sources.get(0).toString(),
            sources.get(1).toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return Signature.of(classes);
    }
}
