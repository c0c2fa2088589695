package io.h2h.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.ClearingNotices.Outcome;
import io.h2h.host.operator.ClearingNotices.Result;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Settlement;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
}
