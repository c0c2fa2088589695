package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.GatewayException;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Background;
import io.h2h.itests.fixture.Channel;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedDatabase;
import io.h2h.itests.fixture.SmallDisk;
import io.h2h.itests.fixture.TwoNodes;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.system.Folders;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.ClassRule;
import org.junit.FixMethodOrder;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** Two nodes on one database. Each test starts the nodes that it needs; in this order the killed one stays down. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class ClusterTest {
    @ClassRule
    public static final TwoNodes NODES = new TwoNodes();

    private static final Duration TAKE_OVER_LIMIT = Duration.ofSeconds(15);
    private static final int CONCURRENCY = 8;
    /** One more than a node takes of one partner at a time. */
    private static final int FILES = 4;

    private static final int PAYMENTS = 150;
    private static final Duration LATENCY = Duration.ofMillis(400);

    @Rule
    public final Gateway gateway = NODES.gateway();

    private final SharedDatabase database = NODES.database();

    @Test
    public void aFrozenNodeCommitsNoNewIntentAndItsLateOutcomesAreRecorded() throws IOException {
        List<Upload> uploads = keepBothNodesPosting();
        List<Long> lost = new ArrayList<>();
        NODES.whileFrozen(NODES.second(), () -> {
            lost.addAll(claimsOfSecondNode());
            awaitTakeOver(lost);
        });
        gateway.core().recover();

        List<PaymentState> late = new ArrayList<>();
        for (Upload upload : uploads) {
            Answer answer = upload.answer();
            patiently().until(() -> upload.listing().path("state").asText().equals("COMPLETED"));
            assertThat(upload.postings())
                    .extracting(LedgerEntry::paymentId)
                    .hasSize(PAYMENTS)
                    .doesNotHaveDuplicates();
            late.addAll(changesAfterTakeOver(answer, lost));
        }
        assertThat(late).contains(PaymentState.POSTED).doesNotContain(PaymentState.SENDING);
    }

    @Test
    public void aFullDiskInMidIntakeAndInMidReceiveLosesNoFile() throws IOException {
        try (SmallDisk disk = new SmallDisk(database, "key_run", "content_chunk")) {
            Upload inIntake;
            Upload inReceive;
            try (Transaction keys = database.holdWritesTo("key_run")) {
                inIntake = drop();
                database.awaitWritersOf("key_run", 1);
                disk.fill();
                inReceive = drop();
                keys.commit();
            }
            assertThat(inIntake.awaitObstacle("SYS_004").toString()).contains("No space left");
            patiently()
                    .until(() -> NODES.logs()
                            .lines()
                            .anyMatch(line -> line.contains("No space left") && line.contains("ERROR")));
            assertOnlyInTheInbox(inReceive);
            assertThat(inIntake.postings()).isEmpty();

            disk.makeRoom();

            assertPaid(inIntake, inReceive);
        }
    }

    @Test
    public void aLostDatabaseInMidIntakeAndInMidReceiveLosesNoFile() throws IOException {
        Transaction keys = database.holdWritesTo("key_run");
        Upload inIntake = drop();
        database.awaitWritersOf("key_run", 1);
        Transaction content = database.holdWritesTo("content_chunk");
        Upload inReceive = drop();
        database.awaitWritersOf("content_chunk", 1);
        int failuresBefore = failedPolls();

        // An orderly stop frees the locks one session at a time, and a writer may commit before its own turn comes.
        database.server().crash();
        try {
            assertThatThrownBy(keys::close).isInstanceOf(GatewayException.class);
            assertThatThrownBy(content::close).isInstanceOf(GatewayException.class);
            patiently().until(() -> failedPolls() > failuresBefore);
            assertOnlyInTheInbox(inReceive);
        } finally {
            database.server().start();
        }

        assertPaid(inIntake, inReceive);
    }

    @Test
    public void aRollingRestartUnderTrafficFailsNoFile() throws Exception {
        NODES.start(NODES.second());
        gateway.core().answerAfter(LATENCY);
        List<Upload> uploads = new ArrayList<>();
        for (Node node : List.of(NODES.second(), NODES.first())) {
            Node other = node.equals(NODES.first()) ? NODES.second() : NODES.first();
            for (int file = 0; file < FILES; file++) {
                uploads.add(uploadTo(other, ownBank(PAYMENTS)));
            }
            patiently().until(() -> !claimsOf(node).isEmpty());
            Future<?> restart = Background.run(() -> {
                node.daemon().stop();
                NODES.start(node);
            });
            while (!restart.isDone()) {
                assertThat(uploadTo(other, ownBank(3)).answer().verdict()).isEqualTo("ACSC");
            }
            restart.get();
        }
        gateway.core().recover();
        for (Upload upload : uploads) {
            assertThat(upload.answer().verdict()).isEqualTo("ACSC");
        }
    }

    @Test
    public void theSamePaymentsAtTheSameMomentToTwoNodesArePostedOnce() throws IOException {
        NODES.start(NODES.second());
        List<PaymentOrder> payments = ownBank(PAYMENTS);
        List<Upload> uploads = new ArrayList<>();
        try (Transaction groups = database.holdWritesTo("payment_group")) {
            for (int file = 0; file < FILES; file++) {
                uploads.add(uploadTo(file % 2 == 0 ? NODES.first() : NODES.second(), payments));
            }
            // Each has found its keys free. All are let go at once, and one node cannot have taken them all.
            database.awaitWritersOf("payment_group", FILES);
            groups.commit();
        }

        List<Answer> answers = new ArrayList<>();
        for (Upload upload : uploads) {
            answers.add(upload.answer());
        }
        for (int i = 0; i < PAYMENTS; i++) {
            int payment = i;
            assertThat(answers.stream().map(answer -> answer.statuses().get(payment)))
                    .containsOnly("ACSC", "RJCT AM05")
                    .containsOnlyOnce("ACSC");
        }
    }

    @Test
    public void theWorkOfAKilledNodeIsTakenOver() throws IOException {
        List<Upload> uploads = keepBothNodesPosting();
        Instant killed = Instant.now();
        NODES.second().daemon().kill();

        awaitTakeOver(claimsOfSecondNode());

        Duration takeOver = Duration.between(killed, Instant.now());
        System.out.println("A killed node's work was taken over in " + takeOver.toMillis() + " ms");
        assertThat(takeOver).isLessThan(TAKE_OVER_LIMIT);
        gateway.core().recover();
        long doubts = 0;
        for (Upload upload : uploads) {
            Answer answer = upload.answer();
            assertThat(answer.statuses()).filteredOn("ACSC"::equals).hasSize(PAYMENTS - (int) answer.doubts());
            doubts += answer.doubts();
        }
        assertThat(doubts).isBetween(1L, 4L * CONCURRENCY);
    }

    /** Returns once the second node has requests on the wire, and more payments to send. */
    private List<Upload> keepBothNodesPosting() throws IOException {
        NODES.start(NODES.second());
        gateway.useProfile("concurrency: " + CONCURRENCY);
        gateway.core().answerAfter(LATENCY);
        List<Upload> uploads = new ArrayList<>();
        for (int file = 0; file < FILES; file++) {
            uploads.add(uploadTo(NODES.first(), ownBank(PAYMENTS)));
        }
        patiently()
                .until(() -> claimsOfSecondNode().stream()
                        .anyMatch(token -> database.count("payment_journal WHERE token = ?", token) > 1));
        return uploads;
    }

    private List<Long> claimsOfSecondNode() {
        return claimsOf(NODES.second());
    }

    /** The tokens under which a node has committed intents, and which nobody has taken from it. */
    private List<Long> claimsOf(Node node) {
        return database.numbers(
                "SELECT DISTINCT token FROM work JOIN payment_journal USING (file_id, token) WHERE starts_with(node, ?)",
                node.name() + "#");
    }

    /** Until another claim has changed the payments of each. */
    private void awaitTakeOver(List<Long> tokens) {
        assertThat(tokens).isNotEmpty();
        for (long token : tokens) {
            patiently()
                    .until(() -> database.count(
                                    "payment_journal old JOIN payment_journal new USING (file_id) WHERE old.token = ? AND new.token > old.token",
                                    token)
                            > 0);
        }
    }

    private List<PaymentState> changesAfterTakeOver(Answer answer, List<Long> lost) {
        try (Transaction tx = database.begin()) {
            return PaymentTables.journal(tx, FileIds.parse(answer.fileId()).orElseThrow(), 0).stream()
                    .dropWhile(row -> !row.node().startsWith(NODES.first().name() + "#"))
                    .filter(row -> lost.contains(row.token()))
                    .flatMap(row -> row.changes().stream())
                    .map(Change::state)
                    .toList();
        }
    }

    private Upload uploadTo(Node node, List<PaymentOrder> payments) throws IOException {
        return gateway.upload(
                pain001(payments),
                new Channel.Pushed(node.mailbox()),
                gateway.keys().signedByPartner());
    }

    /** Puts a file on the partner's own server, too large for the room that is left in a table's pages. */
    private Upload drop() throws IOException {
        return gateway.upload(
                pain001(ownBank(400)), gateway.polled(), gateway.keys().signedByPartner("--compress-algo", "none"));
    }

    private int failedPolls() throws IOException {
        return (int) NODES.logs()
                .lines()
                .filter(line -> line.contains("ERROR") && line.contains("SYS_004"))
                .count();
    }

    private void assertOnlyInTheInbox(Upload upload) throws IOException {
        assertThat(inbox()).singleElement().asString().startsWith(upload.name());
    }

    private void assertPaid(Upload... uploads) throws IOException {
        for (Upload upload : uploads) {
            assertThat(upload.answer().verdict()).isEqualTo("ACSC");
            assertThat(database.count("payment_file WHERE name = ?", upload.name()))
                    .isOne();
        }
        patiently().untilAsserted(() -> assertThat(inbox()).isEmpty());
    }

    private Stream<String> inbox() throws IOException {
        return Folders.list(((Channel.Polled) gateway.polled()).server().inbox()).stream()
                .map(Path::getFileName)
                .map(Path::toString);
    }
}
