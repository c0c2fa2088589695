package io.h2h.acknack;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorCatalogueTest {
    @Test
    void theManualListsEveryErrorCodeAsItIs() throws IOException {
        List<String> documented = Files.readAllLines(Path.of("../../docs/reports.md")).stream()
                .filter(line -> line.matches("\\| `[A-Z]+_\\d{3}` .*"))
                .toList();
        assertThat(documented)
                .containsExactlyElementsOf(Stream.of(ErrorCode.values())
                        .map(code -> "| `%s` | `%s` | %s | %s | %s |"
                                .formatted(
                                        code,
                                        code.isoReason(),
                                        code.meaning(),
                                        code.advice(),
                                        code.retryable() ? "yes" : "no"))
                        .toList());
    }
}
