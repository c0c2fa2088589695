package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.mistyped;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

public class ConsoleTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final Console console = gateway.console();

    @Test
    public void aFilesTraceTellsEachStepInOrder() throws IOException {
        String id = gateway.send(pain001(ownBank(), mistyped())).fileId();

        patiently()
                .untilAsserted(() -> assertThat(console.output("h2h:trace", id)).contains(id + ".final.xml.pgp"));
        JsonNode events = console.json("h2h:trace", id).path("events");
        assertThat(events.findValuesAsText("event"))
                .containsSubsequence("FILE_RECEIVED", "FILE_ACCEPTED", "FILE_COMPLETED", "REPORT_DELIVERED");
        assertThat(events.findValuesAsText("step"))
                .containsSubsequence(
                        "PGP_DECRYPT",
                        "FILE_VALIDATE",
                        "TRANSFORM_INBOUND",
                        "BUSINESS_VALIDATE",
                        "IDEMPOTENCY_CHECK",
                        "FINACLE_POST",
                        "EMIT_AUDIT")
                .containsSubsequence("TRANSFORM_ACK", "PGP_ENCRYPT", "DELIVER_ACK");
    }

    @Test
    public void aPaymentsTraceGivesTheCoresReferenceOrTheReason() throws IOException {
        PaymentOrder paid = ownBank();
        Upload upload = gateway.upload(pain001(paid, mistyped()));
        String fileId = upload.answer().fileId();
        LedgerEntry posting = upload.postings().get(0);

        assertThat(console.output("h2h:trace", posting.paymentId()))
                .contains(paid.reference(), "ACSC", posting.trnId());
        assertThat(console.output("h2h:trace", fileId + "-2")).contains("RJCT", "VAL_002");
    }

    @Test
    public void filesAreListedAsJsonWithTheirCounts() throws IOException {
        Upload upload = gateway.upload(pain001(ownBank(), ownBank(), otherBank(), mistyped()));
        String id = upload.answer().fileId();

        JsonNode newest = console.json("h2h:files", "--partner", SandboxBank.PARTNER_ID, "--limit", "1");

        assertThat(newest).hasSize(1);
        assertThat(Stream.of("id", "name", "state", "status", "counts/ACSC", "counts/ACSP", "counts/RJCT")
                        .map(key -> newest.at("/0/" + key).asText()))
                .containsExactly(id, upload.name(), "COMPLETED", "PART", "2", "1", "1");
        assertThat(console.json("h2h:files", "--partner", "RIVAL")).isEmpty();
    }

    @Test
    public void anExportRestoresTheConfigurationThatItWasTakenFrom() throws IOException {
        gateway.useProfile("{batchSize: 7, rules: [{field: narrative, oneOf: ['058', 'NO', 'Löhne: März']}]}");
        String exported = console.output("h2h:config-export");
        String file =
                Files.writeString(gateway.newFile("export.yaml"), exported).toString();
        assertThat(exported).contains("batchSize: 7", "Löhne: März");
        assertThat(console.json("h2h:config-apply", file)).isEmpty();

        gateway.useProfile("batchSize: 8");

        assertThat(console.json("h2h:config-apply", file)).isNotEmpty();
        assertThat(console.output("h2h:config-export")).isEqualTo(exported);
    }

    @Test
    public void anInvalidProfileIsRefusedWholeWithItsLine() throws IOException {
        assertRefused("concurrency: many", "concurrency");
    }

    @Test
    public void aProfileThatPostsWithNoDuplicateCheckIsRefused() throws IOException {
        assertRefused("steps: {intake: [PGP_DECRYPT, TRANSFORM_INBOUND, BUSINESS_VALIDATE]}", "IDEMPOTENCY_CHECK");
    }

    private void assertRefused(String profile, String cause) throws IOException {
        String before = console.output("h2h:config-export");
        Path file = Files.writeString(
                gateway.newFile("invalid.yaml"), """
                partners:
                  - id: RIVAL
                    name: Renamed Ltd
                    pgpKeys: ["file:%s"]
                    profiles:
                      - %s
                """.formatted(gateway.keys().rivalPublic(), profile));

        Program.Result result = console.run("h2h:config-apply", file.toString());

        assertThat(result.status()).isOne();
        assertThat(result.text()).contains("Line 6", cause).containsOnlyOnce("Line ");
        assertThat(console.output("h2h:config-export")).isEqualTo(before);
    }
}
