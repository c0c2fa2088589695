package io.h2h.sandbox.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.TakenFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventCheckTest {
    private static final String RECEIVED = line("a", "FILE_RECEIVED", "null");
    private static final String COMPLETED = line("z", "FILE_COMPLETED", "null");
    private static final String POSTED = posted("p", "7-1");

    private final Path dump;

    EventCheckTest(@TempDir Path folder) {
        dump = folder.resolve("events.tsv");
    }

    @Test
    void anEventMayComeAgainAtAnyTime() throws IOException {
        assertThat(breaches(RECEIVED, POSTED, COMPLETED, RECEIVED, POSTED)).isEmpty();
    }

    @Test
    void findsAChangedId() throws IOException {
        assertThat(breaches(RECEIVED, POSTED, posted("q", "7-1"), COMPLETED))
                .singleElement()
                .asString()
                .endsWith("under another id");
    }

    @Test
    void findsAnEventWithNoPostingAndAPostingWithNoEvent() throws IOException {
        assertThat(breaches(RECEIVED, posted("q", "7-2")))
                .satisfiesExactly(
                        extra -> assertThat(extra).endsWith("has no posting"),
                        payment -> assertThat(payment).isEqualTo("Payment 7-1 has no event"),
                        file -> assertThat(file).isEqualTo("File 7 has no FILE_COMPLETED"));
    }

    @Test
    void findsAPaymentOutsideItsFile() throws IOException {
        assertThat(breaches(POSTED, RECEIVED, COMPLETED))
                .singleElement()
                .asString()
                .endsWith("before FILE_RECEIVED");
        assertThat(breaches(RECEIVED, COMPLETED, POSTED))
                .singleElement()
                .asString()
                .endsWith("after FILE_COMPLETED");
    }

    private List<String> breaches(String... lines) throws IOException {
        Breaches breaches = new Breaches();
        new EventCheck(Map.of("7", TakenFiles.withOnePaidPayment("7")), breaches)
                .run(Files.write(dump, List.of(lines)));
        return breaches.first();
    }

    private static String posted(String id, String paymentId) {
        return line(id, "PAYMENT_POSTED", "{\"id\":\"" + paymentId + "\"}");
    }

    private static String line(String id, String code, String payment) {
        return "7\t{\"id\":\"%s\",\"code\":\"%s\",\"file\":\"7\",\"payment\":%s}".formatted(id, code, payment);
    }
}
