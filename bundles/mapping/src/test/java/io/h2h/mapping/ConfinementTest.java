package io.h2h.mapping;

import static io.h2h.mapping.Engines.WORKERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "doc('FILE')",
                "document('FILE')",
                "unparsed-text('FILE')",
                "doc-available('FILE')",
                "collection('FILE')",
                "doc#1('FILE')",
                "unparsed-text(?)('FILE')",
                "transform(map {'stylesheet-location': 'FILE'})?output",
                "function-lookup(xs:QName('f:f'), 0)",
                "environment-variable(a)",
                "system-property('java.home')"
            })
    void xpathReachesNothingOutside(String expression) throws IOException {
        String file =
                Files.writeString(folder.resolve("own.xml"), "<a/>").toUri().toString();
        assertThatThrownBy(() -> WORKERS.check(Engines.spec("xslt", expression.replace("FILE", file))))
                .hasMessageContaining("not available");
    }

    @Test
    void aStylesheetNeitherIncludesNorWritesFiles() throws IOException {
        String file = Files.writeString(folder.resolve("own.xsl"), Engines.stylesheet("", ""))
                .toUri()
                .toString();
        for (String text : List.of(
                Engines.stylesheet("<xsl:include href='" + file + "'/>", ""),
                Engines.stylesheet("", "<xsl:result-document href='" + file + "'/>"),
                Engines.stylesheet("<xsl:variable name='v' static='yes' select='1'/>", ""),
                "<!DOCTYPE x [<!ENTITY e SYSTEM '" + file + "'>]>" + Engines.stylesheet("", "&e;"))) {
            assertThatThrownBy(() -> WORKERS.check(new TransformSpec("xslt", text, Duration.ofSeconds(1))))
                    .hasMessageMatching(".*(not available|DOCTYPE).*");
        }
    }

    @Test
    void joltLoadsNoClass() {
        String text = "[{\"operation\": \"com.bazaarvoice.jolt.Sortr\"}]";
        assertThatThrownBy(() -> WORKERS.check(new TransformSpec("jolt", text, Duration.ofSeconds(1))))
                .hasMessageContaining("is not known");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            jsonata ¦ 100 ¦ ($f := function($n) {$f($n)}; a = 'x' ? 1 : $f(1)) ¦ time limit of 100 ms
            jsonata ¦ 100 ¦ $contains(a, /(.*a){30}b/) ¦ time limit of 100 ms
            jsonata ¦ 9000 ¦ ($f := function($n) {1 + $f($n)}; a = 'x' ? 1 : $f(1)) ¦ recurses too deeply
            jsonata ¦ 9000 ¦ ($f := function($s) {$f($s & $s)}; a = 'x' ? 1 : $f(a)) ¦ more than 128 MiB
            jsonata ¦ 9000 ¦ a = 'x' ? 1 : [1..400000] ¦ larger than 8 MiB
            xslt ¦ 300 ¦ a = 'x' or (some $i in 1 to 2000000000 satisfies string($i) = a) ¦ time limit of 300 ms
            """)
    void aRunawayIsStoppedAtItsInputAndTheNextSpecRuns(String engine, int millis, String expression, String cause) {
        TransformSpec spec =
                new TransformSpec(engine, Engines.spec(engine, expression).text(), Duration.ofMillis(millis));
        List<Object> inputs = List.of(Map.of("a", "x"), Map.of("a", "a".repeat(60)));
        assertThatThrownBy(() -> WORKERS.applyToEach(spec, inputs, Map.of()))
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        TransformFailure.class,
                        failure -> assertThat(failure.index()).isOne());
        assertThat(Engines.evaluate("jsonata", "1 + 1")).isEqualTo("2");
    }

    @Test
    void joltCannotFillTheMemoryWithAPositionFromTheFile() {
        String text = "[{\"operation\": \"shift\", \"spec\": {\"a\": \"r[@(1,at)]\"}}]";
        TransformSpec spec = new TransformSpec("jolt", text, Duration.ofSeconds(9));
        assertThatThrownBy(() -> WORKERS.apply(spec, Map.of("a", "x", "at", 900_000_000), Map.of()))
                .hasMessageContaining("more than 128 MiB");
    }
}
