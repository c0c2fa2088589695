package io.h2h.core;

import static io.h2h.core.ScriptedConfig.CONCURRENCY;
import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BatchBookingTest {
    private static final int MAX_CREDITS = 8;
    private static final int GROUP = 50;
    private static final BatchOutcome POSTED = new BatchOutcome.Whole(ScriptedCore.POSTED);
    private static final BatchOutcome SPLIT = new BatchOutcome.Split("An account is closed.");
    private static final PostingOutcome CLOSED = new PostingOutcome.Rejected(new Problem(ErrorCode.FIN_003, "Closed."));

    @RegisterExtension
    final TestNode node = new TestNode();

    private final CompletableFuture<BatchOutcome> lateAnswer = new CompletableFuture<>();

    @BeforeEach
    void bookInBatches() {
        node.config.batchSize(GROUP);
        node.install(
                "POST",
                2,
                exchange -> Postings.of(exchange).sendThrough(node.core, new BatchBooking(true, MAX_CREDITS)));
    }

    @AfterEach
    void letTheCoreAnswer() {
        lateAnswer.complete(POSTED);
    }

    @Test
    void aRefusedDebitRejectsTheWholeBatchWithOneRequest() throws IOException {
        node.core.answerBatches(batch ->
                new BatchOutcome.Whole(new PostingOutcome.Rejected(new Problem(ErrorCode.FIN_001, "No funds."))));
        assertThat(outcomes(node.awaitFinal(node.send(ScriptedFile.payments(MAX_CREDITS)))))
                .hasSize(MAX_CREDITS)
                .containsOnly("RJCT FIN_001");
        assertThat(node.core.batches()).hasSize(1);
        assertThat(node.core.requests()).isEmpty();
    }

    @Test
    void aBatchOfOnlyBadCreditsTakesFewerThanTwoRequestsForEach() throws IOException {
        node.core.answerBatches(batch -> SPLIT);
        node.core.answer(posting -> CLOSED);
        assertThat(outcomes(node.awaitFinal(node.send(ScriptedFile.payments(MAX_CREDITS)))))
                .containsOnly("RJCT FIN_003");
        assertThat(node.core.batches()).hasSize(MAX_CREDITS - 1);
        assertThat(node.core.requests()).hasSize(MAX_CREDITS);
    }

    @Test
    void aClaimLostInMidSplitLeavesOnlyTheOpenHalfInDoubtAndItsLateAnswerCounts() throws IOException {
        node.core.answerBatches(batch -> {
            if (!batch.splitOff()) {
                return SPLIT;
            }
            return batch.credits().get(0).payment().reference().equals("R0") ? POSTED : lateAnswer.join();
        });
        String file = node.send(ScriptedFile.payments(4));
        await().until(() -> node.core.batches().size() == 3
                && results(file).stream().anyMatch(result -> result.status() == Status.ACSC));
        node.loseFileToAnotherNode();
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("ACSC", "ACSC", "PDNG FIN_006", "PDNG FIN_006");

        lateAnswer.complete(SPLIT);

        await().until(() -> node.reports(file).stream().anyMatch(report -> report.status() == Status.ACSC));
        assertThat(node.core.batches())
                .as("the open half starts over, under a new claim")
                .hasSize(4);
        assertThat(node.core.references()).containsExactlyInAnyOrder("R2", "R3");
    }

    @Test
    void whateverFailsNothingIsPaidTwiceAndEveryStatusIsTrue() throws IOException {
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed * 7919L);
            FaultyCore core = new FaultyCore(random);
            node.core.answerBatches(batch -> core.answer(batch.credits(), batch.id()));
            node.core.answer(posting -> ((BatchOutcome.Whole) core.answer(List.of(posting), "")).outcome());
            int badPercent = random.nextInt(30);
            String prefix = "S" + seed + "-";
            String file = node.send(IntStream.range(0, 1 + random.nextInt(3 * GROUP))
                    .mapToObj(i -> "pay " + prefix + i + (random.nextInt(100) < badPercent ? "BAD" : "") + " 1.00")
                    .toArray(String[]::new));

            // A claim that was lost records its outcomes in its own time.
            await().until(() -> {
                node.skipWaits();
                return !node.reports(file).isEmpty()
                        && node.store.count("work") == 0
                        && results(file).stream().allMatch(core::isSettled);
            });

            assertThat(core.faults).as("seed %d", seed).isEmpty();
            assertThat(results(file)).as("seed %d", seed).isNotEmpty().allSatisfy(core::check);
        }
    }

    @Test
    void theBoundOnDoubtCountsRequests() throws IOException {
        node.core.answerBatches(batch -> lateAnswer.join());
        node.config.batchSize(400);
        String file = node.send(ScriptedFile.payments(400));
        await().until(() -> node.core.batches().size() == CONCURRENCY);
        assertThat(mostOpenRequests(file)).isBetween(CONCURRENCY, 4 * CONCURRENCY);
    }

    private List<PaymentResult> results(String file) {
        return node.store
                .database()
                .call(tx -> ImmutableList.copyOf(
                        PaymentTables.results(tx, FileIds.parse(file).orElseThrow())));
    }

    private List<PaymentTables.JournalRow> journal(long fileId, int first) {
        return node.store.database().call(tx -> PaymentTables.journal(tx, fileId, first));
    }

    /** In the first group, after any commit. */
    private int mostOpenRequests(String file) {
        Map<Integer, String> open = new HashMap<>();
        int most = 0;
        for (PaymentTables.JournalRow row : journal(FileIds.parse(file).orElseThrow(), 0)) {
            for (Change change : row.changes()) {
                open.remove(change.index());
                if (change.state() == PaymentState.SENDING) {
                    open.put(change.index(), change.batchId().isEmpty() ? "#" + change.index() : change.batchId());
                }
            }
            most = Math.max(most, Set.copyOf(open.values()).size());
        }
        return most;
    }

    /** Posts all or nothing, refuses the references that end in BAD, and fails now and then in every way. */
    private final class FaultyCore {
        final List<String> faults = new CopyOnWriteArrayList<>();
        private final Random random;
        private final Multiset<String> ledger = ConcurrentHashMultiset.create();
        private final Multiset<String> requests = ConcurrentHashMultiset.create();
        private final Set<String> unanswered = ConcurrentHashMap.newKeySet();

        FaultyCore(Random random) {
            this.random = random;
        }

        BatchOutcome answer(List<Posting> credits, String batchId) {
            credits.forEach(credit -> expectAFreshIntent(credit.paymentId(), batchId));
            List<String> ids = credits.stream().map(Posting::paymentId).toList();
            int dice = random.nextInt(50);
            if (dice == 0) {
                return new BatchOutcome.Whole(new PostingOutcome.NotSent("Connection refused."));
            }
            if (dice == 1) {
                // The claim is lost, and whoever takes the part over finds these intents open.
                node.store.update("UPDATE work SET token = NULL, leased_until = NULL WHERE kind = 'POSTING'");
            }
            boolean bad = credits.stream()
                    .anyMatch(credit -> credit.payment().reference().endsWith("BAD"));
            if (!bad && dice != 2) {
                ledger.addAll(ids);
            }
            if (dice == 2 || dice == 3) {
                unanswered.addAll(ids);
                throw new IllegalStateException("Connection reset");
            }
            if (bad) {
                return credits.size() == 1 ? new BatchOutcome.Whole(CLOSED) : SPLIT;
            }
            return POSTED;
        }

        boolean isSettled(PaymentResult result) {
            return result.status() != Status.PDNG
                    || (unanswered.contains(result.id()) && result.reason().code() == ErrorCode.FIN_006);
        }

        void check(PaymentResult result) {
            String id = result.id();
            if (unanswered.contains(id)) {
                assertThat(result.status()).isEqualTo(Status.PDNG);
                assertThat(ledger.count(id)).isLessThanOrEqualTo(1);
            } else {
                boolean bad = result.payment().reference().endsWith("BAD");
                assertThat(result.status()).isEqualTo(bad ? Status.RJCT : Status.ACSC);
                assertThat(ledger.count(id)).isEqualTo(bad ? 0 : 1);
            }
        }

        private void expectAFreshIntent(String paymentId, String batchId) {
            PaymentId id = PaymentId.parse(paymentId).orElseThrow();
            List<Change> intents = journal(id.fileId(), id.position() / GROUP * GROUP).stream()
                    .flatMap(row -> row.changes().stream())
                    .filter(change -> change.index() == id.position() % GROUP && change.state() == PaymentState.SENDING)
                    .toList();
            if (requests.add(paymentId, 1) >= intents.size()
                    || !intents.get(intents.size() - 1).batchId().equals(batchId)) {
                faults.add(paymentId + " was sent in '" + batchId + "' after " + intents);
            }
        }
    }
}
