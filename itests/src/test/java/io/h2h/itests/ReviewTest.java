package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SecondOperator;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.TestBundle;
import io.h2h.itests.fixture.Updates;
import io.h2h.itests.fixture.Upload;
import io.h2h.itests.plugin.FailsAtFirst;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

/** What operators do when something has gone wrong. */
public class ReviewTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final Console console = gateway.console();

    @Test
    public void anInquirySettlesDoubtsBothWaysAndThePartnerGetsUpdates() throws IOException {
        PaymentOrder posted = otherBank();
        PaymentOrder lost = ownBank();
        gateway.core().hangUpAfterNextPosting();
        Answer first = gateway.send(pain001(posted));
        gateway.core().hangUpBeforeNextPosting();
        Answer second = gateway.send(pain001(lost));
        assertThat(first.doubts() + second.doubts()).isEqualTo(2);
        assertThat(console.output("h2h:doubts")).contains(first.fileId() + "-1", second.fileId() + "-1");

        editFinacle("config:property-set inquiryScript find.scr; config:property-set longestProcessingTime '1s'");
        try {
            assertThat(Updates.awaitLast(gateway, first.fileId(), posted).statuses())
                    .containsExactly("ACSP");
            assertThat(Updates.awaitLast(gateway, second.fileId(), lost).statuses())
                    .containsExactly("ACSC");
        } finally {
            editFinacle("config:property-delete inquiryScript; config:property-delete longestProcessingTime");
        }
    }

    @Test
    public void anExtractSettlesADoubt() throws IOException {
        PaymentOrder payment = ownBank();
        gateway.core().hangUpAfterNextPosting();
        Upload upload = gateway.upload(pain001(payment));
        String fileId = upload.answer().fileId();
        LedgerEntry posting = upload.postings().get(0);
        Path extract = Files.writeString(
                gateway.newFile("extract.csv"),
                "payment_id,reference,amount\n" + posting.paymentId() + "," + posting.trnId() + "," + posting.amount());
        assertThat(console.output("h2h:inquire", fileId)).contains("has no inquiry", "1 UNCHANGED");

        JsonNode loaded = console.json("h2h:load-extract", extract.toString());

        assertThat(loaded.at("/counts/POSTED").asInt()).isOne();
        assertThat(Updates.awaitLast(gateway, fileId, payment).verdict()).isEqualTo("ACSC");
    }

    @Test
    public void itTakesTwoOperatorsToReleaseAHold() throws IOException {
        gateway.useProfile("rules: [{field: amount, max: '0.001', currency: EUR, action: hold}]");
        PaymentOrder payment = ownBank();
        Upload upload = gateway.upload(pain001(payment));
        patiently().until(upload::isAnswered);
        String fileId = upload.listing().path("id").asText();
        assertThat(console.output("h2h:holds", "--file", fileId)).contains(fileId + "-1", "VAL_016");

        String proposal = console.json("h2h:propose", "--reason", "Confirmed by phone", "release", fileId)
                .at("/proposal/id")
                .asText();
        assertThat(console.output("h2h:proposals")).contains("Confirmed by phone");
        assertThat(console.run("h2h:approve", proposal).text()).contains("another user");
        assertThat(upload.postings()).isEmpty();
        Program.Result approval = new SecondOperator(gateway).run("h2h:approve", proposal);

        assertThat(approval.out()).as(approval.text()).contains("1 RELEASED");
        assertThat(Updates.awaitLast(gateway, fileId, payment).verdict()).isEqualTo("ACSC");
        assertThat(console.output("h2h:trace", fileId)).contains("By " + SecondOperator.NAME);
    }

    @Test
    @SuppressWarnings("try") // The bundle only has to be there.
    public void aDeadLetterIsRetriedOrDiscarded() throws IOException {
        try (TestBundle step = TestBundle.install(
                gateway, FailsAtFirst.class, Map.of("Import-Package", "org.apache.camel,org.osgi.framework"))) {
            gateway.useProfile("{maxRetries: 0, steps: {screening: [FAILS_AT_FIRST]}}");
            Upload retried = gateway.upload(pain001(ownBank()));
            Upload discarded = gateway.upload(pain001(ownBank()));
            String first = retried.awaitObstacle("SYS_002").path("id").asText();
            String second = discarded.awaitObstacle("SYS_002").path("id").asText();
            assertThat(console.output("h2h:dead-letters")).contains(first, second, "DEAD_LETTER");

            console.output("h2h:retry", first);
            console.output("h2h:discard", second);

            assertThat(retried.answer().statuses()).containsExactly("ACSC");
            assertThat(discarded.answer().statuses()).containsExactly("RJCT MS03");
        }
    }

    @Test
    public void deliveringAndProcessingAgainPostNothingTwice() throws IOException {
        Upload upload = gateway.upload(pain001(ownBank(), otherBank()));
        String fileId = upload.answer().fileId();
        int postings = gateway.core().ledger().size();
        patiently().until(() -> deliveries(fileId) == 2);

        console.output("h2h:redeliver", fileId);
        patiently().until(() -> deliveries(fileId) == 3);
        console.output("h2h:reprocess", fileId);

        patiently()
                .until(upload::listing, newest -> newest.path("state").asText().equals("DUPLICATE"));
        assertThat(gateway.core().ledger()).hasSize(postings);
    }

    @Test
    public void aPausedPartnersFileWaitsUntilPostingIsResumed() throws IOException {
        Upload upload;
        console.output("h2h:pause", "--partner", "ACME", "--reason", "End of day");
        try {
            upload = gateway.upload(pain001(ownBank()));
            upload.awaitObstacle("FIN_009");
            assertThat(console.output("h2h:posting")).contains("ACME", "End of day");
            assertThat(upload.postings()).isEmpty();
        } finally {
            console.output("h2h:resume", "--partner", "ACME");
        }

        assertThat(upload.answer().verdict()).isEqualTo("ACSC");
    }

    @Test
    public void aRunningNodeCannotBeDeclaredDead() throws IOException {
        String node = console.json("h2h:nodes").at("/0/id").asText();

        assertThat(console.run("h2h:node-dead", node).text()).contains("still heard from");
    }

    private long deliveries(String fileId) throws IOException {
        return console.output("h2h:trace", fileId)
                .lines()
                .filter(line -> line.contains("REPORT_DELIVERED"))
                .count();
    }

    /** Waits for the provider to be back with its new settings. */
    private void editFinacle(String commands) throws IOException {
        int logged = gateway.log().length();
        gateway.script("config:edit io.h2h.finacle; " + commands + "; config:update");
        patiently().until(() -> gateway.log().substring(logged).contains("Provider 'finacle' posts to"));
    }
}
