package io.h2h.itests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Archive;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.brokers.LocalKafka;
import io.h2h.sandbox.chaos.Fault;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ChaosTest {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void noPaymentSuffersFromOneFaultOfEachKind() throws IOException {
        Program chaos = chaos("--short");
        chaos.environment().put("H2H_BROKERS", brokersClassPath().toString());

        JsonNode result = run(chaos, 0);

        assertThat(result.path("faults")).hasSize(Fault.values().length);
        assertThat(result.at("/payments/inDoubt").asLong()).isZero();
        assertThat(result.at("/payments/postings").asLong()
                        + result.at("/payments/wrongIban").asLong())
                .isEqualTo(20_000);
        assertThat(result.at("/events/distinct").asLong()).isGreaterThan(20_000);
    }

    @Test
    public void withoutTheGuardAgainstResendingItFindsDoubledPayments() throws IOException {
        JsonNode result = run(chaos("--without-guard", "--faults", "1", "--payments", "1000"), 1);

        assertThat(result.at("/payments/doubled").asLong()).isPositive();
        assertThat(result.path("breaches").toString()).contains("is in the ledger twice");
    }

    private Program chaos(String... options) throws IOException {
        Program chaos = Archive.command(folder.newFolder("h2h").toPath(), "chaos", "--json")
                .with(options);
        chaos.environment().remove("H2H_BROKERS");
        // These nodes do not live long enough for the optimising compiler to pay.
        chaos.environment().put("EXTRA_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        return chaos;
    }

    private Path brokersClassPath() throws IOException {
        try (InputStream text = requireNonNull(LocalKafka.class.getResourceAsStream("classpath.txt"))) {
            return Files.write(folder.newFile().toPath(), text.readAllBytes());
        }
    }

    private static JsonNode run(Program chaos, int status) throws IOException {
        Program.Result result = chaos.run();
        assertThat(result.status()).as(result.text()).isEqualTo(status);
        System.out.println(result.out());
        return Json.MAPPER.readTree(result.out());
    }
}
