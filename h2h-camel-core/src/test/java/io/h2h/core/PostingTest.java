package io.h2h.core;

import static io.h2h.core.ScriptedConfig.CONCURRENCY;
import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ErrorCode;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.core.registry.Offer;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.FileState;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.PaymentTables.JournalRow;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PostingTest {
    private static final int LEAST_BOUND = 4 * CONCURRENCY;
    private static final Duration WINDOW = Duration.ofMillis(80);
    private static final LocalDate TOMORROW = ScriptedFile.TODAY.plusDays(1);
    private static final Instant MIDNIGHT =
            TOMORROW.atStartOfDay(ScriptedConfig.ZONE).toInstant();

    @RegisterExtension
    final TestNode node = new TestNode();

    private final CompletableFuture<PostingOutcome> lateAnswer = new CompletableFuture<>();

    @AfterEach
    void letTheCoreAnswer() {
        lateAnswer.complete(ScriptedCore.POSTED);
    }

    @Test
    void theIntentIsDurableBeforeTheRequestLeaves() throws IOException {
        List<String> seen = new CopyOnWriteArrayList<>();
        node.core.answer(posting -> {
            node.trace(posting.paymentId()).events().forEach(event -> seen.add(event.event()));
            return ScriptedCore.POSTED;
        });
        node.awaitFinal(node.send("pay A 1"));
        assertThat(seen).contains("PAYMENT_SENDING");
    }

    @Test
    void aSecondSendThroughPostsNothing() throws IOException {
        node.config.steps(Phase.POSTING, "POST", "POST");
        node.install("POST", 2, exchange -> {
            Postings.of(exchange).sendThrough(node.core);
            Postings.of(exchange).sendThrough(node.core);
        });
        assertThat(node.awaitFinal(node.send(ScriptedFile.payments(3))).status())
                .isEqualTo(Status.ACSC);
        assertThat(node.core.references()).containsExactlyInAnyOrder("R0", "R1", "R2");
    }

    @Test
    void aRetrySendsOnlyWhatIsKnownNotToHaveLeft() throws IOException {
        node.core.answer(posting -> switch (posting.payment().reference()) {
            case "SILENT" -> new PostingOutcome.InDoubt("timed out");
            case "THROWS" -> throw new IllegalStateException("The provider broke");
            case "REFUSED" -> new PostingOutcome.NotSent("connection refused");
            default -> ScriptedCore.POSTED;
        });
        String file = node.send("pay SILENT 1", "pay THROWS 1", "pay GOOD 1", "pay REFUSED 1");
        node.awaitWaiting(file);
        await().until(() -> node.trace(file).file().waitingFor().code() == ErrorCode.FIN_007);

        node.core.answer(posting -> ScriptedCore.POSTED);
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("PDNG FIN_006", "PDNG FIN_006", "ACSC", "ACSC");
        assertThat(node.core.references()).containsOnlyOnce("SILENT", "THROWS", "GOOD");
    }

    @Test
    void aSlowCoreHasAtMostFourTimesTheConcurrencyInDoubt() throws IOException {
        node.core.answer(posting -> {
            Uninterruptibles.sleepUninterruptibly(WINDOW.multipliedBy(2));
            return ScriptedCore.POSTED;
        });
        List<JournalRow> journal = postOneGroupOf(2 * LEAST_BOUND);
        for (int commits = 1; commits <= journal.size(); commits++) {
            assertThat(openAfter(journal, commits)).isLessThanOrEqualTo(LEAST_BOUND);
        }
    }

    @Test
    void anInstantCoreHasAtMostWhatItLatelyAnsweredInDoubt() throws IOException {
        List<JournalRow> journal = postOneGroupOf(3000);
        assertThat(openAfter(journal, 1)).isLessThanOrEqualTo(LEAST_BOUND);
        for (int row = 1; row < journal.size(); row++) {
            // The node decides between two commits, and counts a commit's answers before the next one. Taking the
            // far end of both makes the check hold however the threads are scheduled.
            Instant windowStart = journal.get(row - 1).at().minus(WINDOW);
            int oldest = row;
            while (oldest > 0 && !journal.get(oldest).at().isBefore(windowStart)) {
                oldest--;
            }
            long answered = count(journal.subList(oldest, row), PaymentState.POSTED);
            if (count(journal.subList(row, row + 1), PaymentState.SENDING) > 0) {
                assertThat(openAfter(journal, row + 1)).isLessThanOrEqualTo(Math.max(LEAST_BOUND, answered));
            }
        }
    }

    @Test
    void theNextGroupFillsTheLanesWhileOneRequestOfTheLastIsUnanswered() throws IOException {
        node.core.answer(
                posting -> posting.payment().reference().equals("R0") ? lateAnswer.join() : ScriptedCore.POSTED);
        String file = node.send(ScriptedFile.payments(6));
        await().until(() -> node.core.requests().size() == 6);
        letTheCoreAnswer();
        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
    }

    @Test
    void aStepThatFailsOnOneGroupLetsTheEarlierEndAndTheLaterWait() throws IOException {
        node.config.batchSize(20);
        node.config.maxRetries(0);
        node.config.steps(Phase.POSTING, "VETO", "POST");
        AtomicInteger groups = new AtomicInteger();
        node.install("VETO", 1, exchange -> {
            if (groups.incrementAndGet() == 2) {
                throw new IllegalStateException("Not this one");
            }
        });
        node.awaitWaiting(node.send(ScriptedFile.payments(60)));
        assertThat(node.core.references())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 20).mapToObj(i -> "R" + i).toList());
    }

    @Test
    void groupsMayGoToDifferentProviders() throws IOException {
        ScriptedCore other = new ScriptedCore();
        AtomicInteger groups = new AtomicInteger();
        node.install(
                "POST",
                2,
                exchange -> Postings.of(exchange).sendThrough(groups.getAndIncrement() % 2 == 0 ? node.core : other));
        assertThat(node.awaitFinal(node.send(ScriptedFile.payments(6))).status())
                .isEqualTo(Status.ACSC);
        assertThat(node.core.references()).containsExactlyInAnyOrder("R0", "R1", "R4", "R5");
        assertThat(other.references()).containsExactlyInAnyOrder("R2", "R3");
    }

    @Test
    void aPostingStepThatIsWithdrawnLeavesNoDoubtAndItsSuccessorGoesOn() throws IOException {
        Offer old = node.install("POST", 2, exchange -> Postings.of(exchange).sendThrough(node.core));
        String file = sendToAStalledCore(30);
        CompletableFuture<Void> withdrawn = CompletableFuture.runAsync(() -> node.registry.withdraw(List.of(old)));
        await().until(old::isDraining);
        ScriptedCore successor = new ScriptedCore();
        node.install("POST", 3, exchange -> Postings.of(exchange).sendThrough(successor));
        assertThat(withdrawn).isNotDone();

        letTheCoreAnswer();

        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
        assertThat(node.core.references()).hasSizeLessThanOrEqualTo(LEAST_BOUND).doesNotHaveDuplicates();
        assertThat(successor.references())
                .hasSize(30 - node.core.references().size())
                .doesNotContainAnyElementsOf(node.core.references());
        await().until(withdrawn::isDone);
    }

    @Test
    void aNodeThatStopsLeavesNoDoubtAndGoesOnAfterItsRestart() throws Exception {
        String file = sendToAStalledCore(30);
        node.beginToStop();
        letTheCoreAnswer();
        node.stop();
        assertThat(node.core.requests()).hasSizeLessThanOrEqualTo(LEAST_BOUND);

        node.start(true);
        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
        assertThat(node.core.references()).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void afterATakeOverRequestsInFlightArePendingUntilTheirAnswersComeAsAnUpdate() throws IOException {
        String file = sendToAStalledCore(CONCURRENCY);
        node.loseFileToAnotherNode();
        assertThat(outcomes(node.awaitFinal(file))).containsOnly("PDNG FIN_006");

        letTheCoreAnswer();

        await().until(() -> node.reports(file).stream().anyMatch(report -> report.status() == Status.ACSC));
        assertThat(node.core.requests()).hasSize(CONCURRENCY);
    }

    @Test
    void aFuturePaymentIsPostedOnItsDayInTheBanksZoneAndReportedAsAnUpdate() throws IOException {
        node.freezeClockAt(MIDNIGHT.minusMillis(200));
        String file = node.send("pay NOW 1", "pay LATER 1 " + TOMORROW);
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("ACSC", "PDNG VAL_017");
        assertThat(node.core.references()).containsExactly("NOW");

        node.freezeClockAt(MIDNIGHT);

        assertThat(outcomes(node.awaitReport(file, Report.Kind.UPDATE))).containsExactly("ACSC", "ACSC");
        assertThat(node.core.references()).containsExactly("NOW", "LATER");
        assertThat(node.trace(file).file().state()).isEqualTo(FileState.COMPLETED);
        assertThat(node.reports(file))
                .extracting(Report::baseName)
                .containsExactly("pay." + file + ".received", "pay." + file + ".final", "pay." + file + "-3.update");
    }

    @Test
    void aFuturePaymentIsNotPostedOnceItsDebitRightIsWithdrawn() throws Exception {
        node.freezeClockAt(MIDNIGHT.minusMillis(200));
        String file = node.send("pay LATER 1 " + TOMORROW);
        node.awaitFinal(file);
        node.stop();
        node.config.withdrawDebitRights();
        node.freezeClockAt(MIDNIGHT);
        node.start(true);
        assertThat(outcomes(node.awaitReport(file, Report.Kind.UPDATE))).containsExactly("RJCT SEC_008");
        assertThat(node.core.requests()).isEmpty();
    }

    @Test
    void withNoClearingChannelOnlyThisBanksPaymentsArePosted() throws Exception {
        node.stop();
        node.start(false);
        assertThat(outcomes(node.awaitFinal(node.send("pay HERE 1", "remit AWAY 1"))))
                .containsExactly("ACSC", "PDNG FIN_008");
        assertThat(node.core.references()).containsExactly("HERE");
    }

    private String sendToAStalledCore(int payments) throws IOException {
        node.config.batchSize(payments);
        node.core.answer(posting -> lateAnswer.join());
        String file = node.send(ScriptedFile.payments(payments));
        await().until(() -> node.core.requests().size() == CONCURRENCY);
        return file;
    }

    private List<JournalRow> postOneGroupOf(int payments) throws IOException {
        node.config.batchSize(payments);
        String file = node.send(ScriptedFile.payments(payments));
        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
        assertThat(node.core.references()).hasSize(payments).doesNotHaveDuplicates();
        return node.store
                .database()
                .call(tx -> PaymentTables.journal(tx, FileIds.parse(file).orElseThrow(), 0));
    }

    /** What a crash after so many commits would have left in doubt. */
    private static long openAfter(List<JournalRow> journal, int commits) {
        List<JournalRow> done = journal.subList(0, commits);
        return count(done, PaymentState.SENDING) - count(done, PaymentState.POSTED);
    }

    private static long count(List<JournalRow> rows, PaymentState state) {
        return rows.stream()
                .flatMap(row -> row.changes().stream())
                .filter(change -> change.state() == state)
                .count();
    }
}
