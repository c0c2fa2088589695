package io.h2h.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.h2h.itests.fixture.Api;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** Metrics, health, the JSON log and the doctor, in the container. */
public class MonitoringTest {
    private static final String PAID = "h2h_payments_total{partner=\"ACME\",status=\"ACSC\"}";
    private static final String POSTED = "h2h_postings_total{outcome=\"posted\",partner=\"ACME\"}";
    private static final String DECRYPTED = "h2h_step_calls_total{partner=\"ACME\",step=\"PGP_DECRYPT\"}";

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aFileShowsInTheMetrics() throws IOException {
        String before = get("/metrics");

        gateway.send(PlainFile.csv(Payments.ownBank(), Payments.ownBank(), Payments.mistyped()));

        String after = get("/metrics");
        assertThat(value(after, PAID) - value(before, PAID)).isEqualTo(2);
        assertThat(value(after, POSTED) - value(before, POSTED)).isEqualTo(2);
        assertThat(value(after, DECRYPTED) - value(before, DECRYPTED)).isEqualTo(1);
        assertThat(after)
                .contains("h2h_core_latency_seconds_count", "h2h_pool_max_connections")
                .doesNotContainPattern("DE\\d{20}");
    }

    @Test
    public void aPauseLeavesTheNodeReady() throws IOException {
        gateway.console().output("h2h:pause");
        try {
            assertThat(List.of(get("/health/live"), get("/health/ready"))).allMatch(body -> body.contains("UP"));
        } finally {
            gateway.console().output("h2h:resume");
        }
    }

    @Test
    public void theJsonLogHasCorrelationIdsAndNoForgedLine() throws IOException {
        String forged = "x\"}\n{\"message\":\"forged\"}";
        gateway.console().output("log:log", "--level", "WARN", forged);
        gateway.send(PlainFile.csv(Payments.ownBank()));

        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        List<JsonNode> entries = new ArrayList<>();
        for (String line : Files.readAllLines(
                Path.of(gateway.script("system:property karaf.log").strip(), "h2h.json"))) {
            entries.add(json.readTree(line));
        }
        assertThat(entries).anyMatch(entry -> entry.hasNonNull("correlationId"));
        assertThat(entries.stream().map(entry -> entry.path("message").asText()))
                .contains(forged)
                .doesNotContain("forged");
    }

    @Test
    public void theDoctorFailsASandboxAndReachesItsCore() throws IOException {
        Program.Result result = gateway.console().run("h2h:doctor", "--all");

        assertThat(result.status()).isOne();
        assertThat(result.out())
                .contains("This node is a sandbox", "Mend: Remove h2h.sandbox", "Provider finacle answers")
                .doesNotContain("could not be checked");
    }

    private String get(String path) {
        HttpResponse<byte[]> response = Api.send(HttpRequest.newBuilder(URI.create(gateway.httpUrl() + path)));
        assertThat(response.statusCode()).isEqualTo(200);
        return new String(response.body(), UTF_8);
    }

    private static double value(String metrics, String series) {
        return metrics.lines()
                .filter(line -> line.startsWith(series))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .sum();
    }
}
