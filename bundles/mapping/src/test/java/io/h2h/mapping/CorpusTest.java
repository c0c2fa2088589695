package io.h2h.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.h2h.host.mapping.TransformSpec;
import io.h2h.mapping.worker.Decimals;
import java.io.IOException;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Cases from JOLT's and JSONata's own test suites. */
class CorpusTest {
    private static final Path CASES = Path.of(System.getProperty("h2h.corpus", "none"), "transforms");
    /** JSONata's suite expects what doubles give, such as 90.57000000000001 for 2 * 34.45 + 21.67. */
    private static final MathContext DIGITS_OF_A_DOUBLE = new MathContext(15);

    @Test
    @SuppressWarnings("unchecked")
    void joltCasesPass() throws IOException {
        for (Path file : cases("jolt")) {
            Map<?, ?> given = (Map<?, ?>) read(file);
            String text = new ObjectMapper().writeValueAsString(given.get("spec"));
            Object result = Engines.WORKERS.apply(
                    new TransformSpec("jolt", text, TransformSpec.DEFAULT_TIME_LIMIT),
                    given.get("input"),
                    given.get("context") instanceof Map<?, ?> context ? (Map<String, ?>) context : Map.of());
            assertThat(numbers(result, MathContext.UNLIMITED))
                    .as(file.toString())
                    .isEqualTo(numbers(given.get("expected"), MathContext.UNLIMITED));
        }
    }

    @Test
    void jsonataCasesPass() throws IOException {
        for (Path file : cases("jsonata")) {
            Map<?, ?> given = (Map<?, ?>) read(file);
            TransformSpec spec = Engines.spec("jsonata", String.valueOf(given.get("expr")));
            Object input = given.get("dataset") instanceof String name
                    ? read(file.resolveSibling("datasets/" + name + ".json"))
                    : given.get("data");
            if (given.get("code") instanceof String code) {
                assertThatThrownBy(() -> Engines.WORKERS.apply(spec, input, Map.of()))
                        .hasMessageContaining(code);
            } else {
                assertThat(numbers(Engines.WORKERS.apply(spec, input, Map.of()), MathContext.UNLIMITED))
                        .as(file.toString())
                        .isEqualTo(numbers(given.get("result"), DIGITS_OF_A_DOUBLE));
            }
        }
    }

    private static List<Path> cases(String engine) throws IOException {
        assumeTrue(Files.isDirectory(CASES));
        try (Stream<Path> files = Files.list(CASES.resolve(engine))) {
            List<Path> cases = files.filter(Files::isRegularFile).sorted().toList();
            assertThat(cases).isNotEmpty();
            return cases;
        }
    }

    private static Object read(Path file) throws IOException {
        return JoltSource.parse(Files.readString(file));
    }

    private static @Nullable Object numbers(@Nullable Object value, MathContext digits) {
        return Decimals.copy(
                value,
                leaf -> leaf instanceof Number ? Decimals.of(leaf).round(digits).stripTrailingZeros() : leaf);
    }
}
