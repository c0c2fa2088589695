package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Rule;
import org.junit.Test;

public class AuditTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final Console console = gateway.console();

    @Test
    public void aPostedFileHasEvidenceAndIsTooYoungToPurge() throws IOException {
        Upload upload = gateway.upload(pain001(ownBank()));
        String id = upload.answer().fileId();
        patiently()
                .untilAsserted(() -> assertThat(console.output("h2h:trace", id)).contains(".final.xml.pgp"));
        Path out = gateway.newFile("evidence.zip");

        assertThat(console.json("h2h:purge", "--older-than", "0").path("files").asText())
                .isEqualTo("0");
        console.output("h2h:evidence", id, "--out", out.toString());

        try (ZipFile zip = new ZipFile(out.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains("original/" + upload.name(), "SHA256SUMS")
                    .anyMatch(name -> name.endsWith(".final.xml.pgp"));
            assertThat(text(zip, "file.csv")).contains("Proven: ");
            assertThat(text(zip, "payments.csv"))
                    .contains(upload.postings().get(0).trnId());
        }
        assertThat(console.run("h2h:evidence", "--out", out.toString(), id).text())
                .contains("exists already");
    }

    @Test
    public void changesOfBundlesNameTheirUserAndWhatIsWrittenMeanwhileIsSealed() throws IOException {
        String since = Instant.now().toString();
        JsonNode before = console.json("h2h:audit-verify");

        console.output("bundle:stop", "h2h-audit");
        try {
            assertThat(console.run("h2h:audit").text()).contains("h2h-audit is not running");
            String id = gateway.send(pain001(ownBank())).fileId();
            assertThat(console.output("h2h:files")).contains(id);
        } finally {
            console.output("bundle:start", "h2h-audit");
        }
        console.output("feature:stop", "h2h-ack-nack");
        console.output("feature:start", "h2h-ack-nack");

        List<String> events = new ArrayList<>();
        for (JsonNode event : console.json("h2h:audit", "--since", since)) {
            events.add(String.join(
                    " ",
                    event.path("event").asText(),
                    event.path("bundle").asText().replaceAll("/.*", ""),
                    event.path("detail").asText().replaceAll(": .*", "")));
        }
        assertThat(events)
                .containsSubsequence(
                        "BUNDLE_STOPPED h2h-audit By sandbox",
                        "BUNDLE_STARTED h2h-audit By sandbox",
                        "BUNDLE_STOPPED h2h-ack-nack By sandbox (feature:stop)");
        JsonNode after =
                console.json("h2h:audit-verify", "--head", before.path("head").asText());
        assertThat(after.path("records").asLong())
                .isGreaterThan(before.path("records").asLong() + events.size());
        assertThat(console.run("h2h:audit-verify", "--head", "1:" + "a".repeat(64))
                        .status())
                .isOne();
    }

    private static String text(ZipFile zip, String name) throws IOException {
        return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }
}
