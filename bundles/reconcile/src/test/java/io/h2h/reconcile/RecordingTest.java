package io.h2h.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.ClearingNotices.Outcome;
import io.h2h.host.operator.ClearingNotices.Result;
import io.h2h.host.operator.FileState;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileTable;
import io.h2h.store.payment.Cancelling;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.History;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Settlement;
import io.h2h.store.payment.StoredPayment;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordingTest extends PostedFiles {
    @Test
    void aSettlementIsAcscAndAReturnIsRjctWithClearingsReason() {
        post("CC", "CC");
        long instructions = store.count("event_outbox");

        record(returned(3, "R3"), settled(0), settled(2), returned(2, "R2"));

        assertThat(states()).isEqualTo("PC XX");
        List<PaymentResult> results = store.database().call(tx -> Lists.newArrayList(PaymentTables.results(tx, file)));
        assertThat(results.get(0).coreReference()).isEqualTo("T0");
        assertThat(results.get(3).reason().isoReason()).isEqualTo("AC04");
        assertThat(results.get(3).reason().detail()).contains("R3");
        assertThat(store.count("event_outbox"))
                .as("no second instruction to clearing")
                .isEqualTo(instructions);
    }

    @Test
    void thePartnerIsToldTheWholeRefundReference() {
        post("C");
        String refund = "R".repeat(99) + "9";

        record(returned(0, refund));

        assertThat(reasonOf(0).detail()).contains("'" + refund + "'");
    }

    @Test
    void repeatsAndALateSettlementChangeNothing() {
        post("CC");
        record(settled(0), returned(1, "R1"));
        long journal = store.count("payment_journal");

        Outcome again = record(settled(0), returned(1, "R1"), settled(1));

        assertThat(again.counts()).isEqualTo(Map.of(Result.REPEATED, 2L, Result.OVERTAKEN, 1L));
        assertThat(states()).isEqualTo("PX");
        assertThat(store.count("payment_journal")).isEqualTo(journal);
    }

    @Test
    void whatDoesNotFitIsAuditedAndAnUnsentPaymentThatClearingKnowsIsHeld() {
        post("PCXRC");
        record(returned(4, "R4"));
        Notice partial = new Notice(new PaymentId(file, 1), BigDecimal.TEN, "EUR", "AC04", "R1", "", null);

        Outcome outcome = record(returned(0, "R0"), partial, settled(2), settled(3), returned(4, "OTHER"), settled(5));

        assertThat(outcome.counts()).isEqualTo(Map.of(Result.REFUSED, 3L, Result.CONFLICT, 3L));
        assertThat(states()).isEqualTo("PCXHX");
        assertThat(audit(file))
                .contains("OUTCOME_CONFLICT", "credited twice", "never went to clearing", "is for 10.50 EUR");
        assertThat(audit(AuditTrail.NO_FILE)).contains(id(5) + " settled, 10.5 EUR: There is no such payment");
    }

    @Test
    void aHeldPaymentThatClearingKnowsCannotBeCancelled() {
        post("R");
        store.database().run(tx -> machine.move(tx, 0, List.of(hold(0))));

        record(settled(0));
        long journal = store.count("payment_journal");
        record(settled(0));
        store.database().run(tx -> new Cancelling(tx, file, "n1", "Cancelled.").ofFile());

        assertThat(states()).isEqualTo("H");
        assertThat(reasonOf(0).code()).isEqualTo(ErrorCode.FIN_006);
        assertThat(store.count("payment_journal")).as("a repeat is no new hold").isEqualTo(journal);
    }

    @Test
    void aPaymentThatClearingKnowsLeavesScreeningHeld() {
        List<StoredPayment> payments = awaitScreening();

        record(settled(0), settled(1));
        store.database().run(tx -> machine.freeze(tx, 0, payments, List.of(hold(1))));

        assertThat(states()).isEqualTo("HHR");
        assertThat(List.of(reasonOf(0).code(), reasonOf(1).code())).containsOnly(ErrorCode.FIN_006);
    }

    @Test
    void screeningCannotSayOfAPaymentThatClearingKnowsThatNoMoneyMoved() {
        StoredPayment routed = awaitScreening().get(0);
        List<StoredPayment> unrouted =
                Collections.nCopies(3, new StoredPayment(routed.submitted(), routed.payment(), null));
        List<Change> rejections = IntStream.range(0, 3)
                .mapToObj(i -> new Change(i, PaymentState.REJECTED, new Problem(ErrorCode.VAL_016, "Too large."), ""))
                .toList();
        store.database().run(tx -> machine.move(tx, 0, List.of(hold(1))));

        record(settled(0));
        store.database().run(tx -> machine.freeze(tx, 0, unrouted, rejections));

        assertThat(states()).isEqualTo("HXX");
        assertThat(reasonOf(0).code()).isEqualTo(ErrorCode.FIN_006);
        assertThat(store.database()
                        .call(tx -> History.of(tx, file, 0, 3))
                        .last(0)
                        .explanation())
                .endsWith("Screening rejected it with VAL_016: Too large.");
        settle(settlement -> {
            assertThat(settlement.release(0, "").orElseThrow()).startsWith("Screening rejected it.");
            assertThat(settlement.rejectHeld(0, "")).isEmpty();
        });
        assertThat(states()).isEqualTo("XXX");
    }

    @Test
    void aDiscardDuringScreeningLeavesAPaymentThatClearingKnowsToReview() {
        awaitScreening();
        record(settled(0));

        settle(settlement -> assertThat(settlement.discardUnsent("")).isEmpty());
        assertThat(states()).isEqualTo("HXX");

        settle(settlement -> {
            assertThat(settlement.release(0, "")).isPresent();
            assertThat(settlement.rejectHeld(0, "")).isEmpty();
        });
        assertThat(states()).isEqualTo("XXX");
    }

    @Test
    void aWaitingNoticeIsKeptIfItsPaymentIsSentAgainJustBeforeItIsJudged() {
        post("S");
        Entries entries = new Entries(books, () -> false, () -> "");
        record(settled(0));
        store.database()
                .run(tx -> machine.record(tx, 0, List.of(new Change(0, PaymentState.READY, null, "")), List.of()));

        CompletableFuture<Void> catchingUp = store.database().call(tx -> {
            machine.move(tx, 0, List.of(Change.intent(0, "core")));
            CompletableFuture<Void> started = CompletableFuture.runAsync(entries::catchUp);
            String blocked =
                    "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))";
            while (tx.first(blocked, row -> true).isEmpty()) {
                assertThat(started).isNotDone();
            }
            return started;
        });
        catchingUp.join();
        assertThat(entries.overview().waiting()).isOne();

        store.database().run(tx -> machine.record(tx, 0, List.of(posted(0, "T0", false)), List.of()));
        entries.catchUp();
        assertThat(audit(file)).contains("sent to the core again");
        assertThat(entries.overview().waiting()).isZero();
    }

    @Test
    void aNoticeThatComesBeforeTheOutcomeWaitsForIt() {
        post("SS");
        Entries entries = new Entries(books, () -> false, () -> "");
        record(returned(0, "R0"), returned(0, "R0"), returned(1, "R1"));
        entries.catchUp();
        assertThat(entries.overview().waiting()).isEqualTo(2);

        store.database().run(tx -> {
            Change notSent = new Change(1, PaymentState.READY, null, "");
            machine.record(tx, 0, List.of(posted(0, "T0", false), notSent), List.of(Change.intent(1, "core")));
            machine.record(tx, 0, List.of(posted(1, "T1", false)), List.of());
        });
        entries.catchUp();

        assertThat(states()).as("a notice says nothing of a later sending").isEqualTo("XC");
        assertThat(entries.overview().waiting()).isZero();
    }

    @Test
    void nothingPostsAReturnedPaymentAgain() {
        post("C");
        record(returned(0, "R0"));

        store.database().run(tx -> {
            machine.record(tx, 0, List.of(posted(0, "T0", false)), List.of());
            tx.update("UPDATE trusted_database_identity SET timeline = 'FF'");
            Settlement settlement = new Settlement(tx, new Group(file, 0, "ACME"), "n1", false);
            assertThat(List.of(settlement.posted(0, "T0"), settlement.recovered(0, "T0"), settlement.release(0, "")))
                    .allMatch(Optional::isPresent);
            settlement.save();
        });

        assertThat(states()).isEqualTo("X");
        assertThat(audit(file)).doesNotContain("OUTCOME_CONFLICT");
    }

    @Test
    void manyNoticesCostAJournalRowForEachGroupAndShareOneUpdate() {
        post(Collections.nCopies(5, "C".repeat(1000)).toArray(String[]::new));
        endPosting();

        record(IntStream.range(1, 5000).mapToObj(this::settled).toArray(Notice[]::new));
        assertThat(store.count("payment_journal WHERE token = 0")).isEqualTo(5);
        assertThat(store.count("work WHERE due_at > now() + interval '5 min'")).isOne();

        record(settled(0));
        assertThat(store.count("work WHERE due_at <= now()")).isOne();
    }

    private List<StoredPayment> awaitScreening() {
        post();
        List<StoredPayment> payments = Collections.nCopies(3, payment(DEBTOR, "10.50", false));
        store.database().run(tx -> {
            FileTable.moveTo(tx, file, FileState.SCREENING);
            machine.insert(tx, 0, payments, List.of(), false);
        });
        return payments;
    }

    private void settle(Consumer<Settlement> changes) {
        store.database().run(tx -> {
            Settlement settlement = new Settlement(tx, new Group(file, 0, "ACME"), "n1", false);
            changes.accept(settlement);
            settlement.save();
        });
    }

    private Problem reasonOf(int index) {
        return store.database()
                .call(tx -> PaymentTables.results(tx, file, 0))
                .get(index)
                .reason();
    }

    private static Change hold(int index) {
        return new Change(index, PaymentState.HELD, new Problem(ErrorCode.VAL_016, "Too large."), "");
    }
}
