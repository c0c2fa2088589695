package io.h2h.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.banking.InquiryOutcome;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.node.NodeTable;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.work.Claim;
import java.util.List;
import org.junit.jupiter.api.Test;

class InquiriesTest extends OneFile {
    @Test
    void aPostingThatIsFoundIsSettledAtOnceByItsRoutingAndTheFileIsLookedAtAgain() {
        send(0, 1);
        takeOver();
        store.update("DELETE FROM work");
        core.answer = posting -> new InquiryOutcome.Posted("T/" + posting.paymentId());

        round();

        assertThat(states()).isEqualTo("POSTED SETTLING READY READY");
        assertThat(store.count("work WHERE kind = 'POSTING' AND due_at <= now()"))
                .isOne();
        assertThat(store.count("event_outbox WHERE clearing")).isOne();
        assertThat(audit(file)).contains("PAYMENTS_SETTLED POSTED, on an inquiry", id(0), id(1));
    }

    @Test
    void notFoundCountsOnlyOnceTheLongestProcessingTimeHasPassed() {
        sendAndGiveUp(2);
        minutesPass(4);
        round();
        assertThat(states()).isEqualTo("READY READY IN_DOUBT READY");
        assertThat(reviews.doubts(null, 10))
                .singleElement()
                .satisfies(doubt -> assertThat(doubt.lastAnswer()).contains("The core may post it until"));

        minutesPass(1);
        round();
        assertThat(states()).isEqualTo("READY READY READY READY");
    }

    @Test
    void aBatchThatIsNotFoundIsSentAgain() {
        sendInABatchAndGiveUp();
        minutesPass(5);
        round();
        assertThat(core.asked).containsExactlyInAnyOrder(id(0) + " in B", id(1) + " in B");
        assertThat(states()).startsWith("READY READY");
    }

    @Test
    void noneOfABatchIsSentAgainOnceAnyOfItIsFound() {
        sendInABatchAndGiveUp();
        minutesPass(5);
        core.answer = posting ->
                posting.paymentId().equals(id(1)) ? new InquiryOutcome.Posted("T") : new InquiryOutcome.NotFound();
        round();
        assertThat(states()).startsWith("IN_DOUBT SETTLING");
        assertThat(reviews.doubts(null, 10))
                .singleElement()
                .satisfies(doubt -> assertThat(doubt.lastAnswer()).contains("in batch B with " + id(1)));
    }

    @Test
    void anExpiredLeaseProvesNothingAndTheTimeRunsFromTheConfirmedDeath() {
        send(0);
        assertThatThrownBy(() -> control.confirmDead("node", "ann")).hasMessageContaining("still heard from");
        takeOver();
        minutesPass(60);
        round();
        assertThat(states()).startsWith("IN_DOUBT");

        control.confirmDead("node", "ann");
        round();
        assertThat(states()).startsWith("IN_DOUBT");

        minutesPass(5);
        round();
        assertThat(states()).startsWith("READY");
        assertThat(audit(AuditTrail.NO_FILE)).contains("NODE_CONFIRMED_DEAD By ann");
    }

    @Test
    void aDeathConfirmedBeforeTheIntentWasNone() {
        store.database().run(tx -> NodeTable.confirmDead(tx, "node"));
        send(0);
        takeOver();
        minutesPass(60);

        round();

        assertThat(states()).startsWith("IN_DOUBT");
    }

    @Test
    void aSenderThatLostItsClaimCanStillGiveUp() {
        Claim sender = claim;
        send(0);
        takeOver();
        store.database()
                .run(tx -> new StateMachine(sender).record(tx, 0, List.of(Change.doubt(0, "Timed out.")), List.of()));
        minutesPass(5);

        round();

        assertThat(states()).startsWith("READY");
    }

    @Test
    void givingUpAnEarlierRequestSaysNothingOfTheLatest() {
        sendAndGiveUp(0);
        minutesPass(5);
        round();
        send(0);
        takeOver();
        minutesPass(60);

        round();

        assertThat(states()).startsWith("IN_DOUBT");
    }

    @Test
    void anAnswerThatWasAskedForTooEarlyDoesNotCountWhenItArrivesLate() {
        sendAndGiveUp(0);
        core.answer = posting -> {
            store.update("UPDATE payment_journal SET at = clock_timestamp() - interval '5 min'");
            return new InquiryOutcome.NotFound();
        };

        round();

        assertThat(core.asked).hasSize(1);
        assertThat(states()).startsWith("IN_DOUBT");
    }

    @Test
    void aFailingCoreSettlesNothingAndIsLeftAloneUntilTheNextTurn() {
        sendAndGiveUp(0, 1, 2, 3);
        minutesPass(60);
        core.answer = posting -> {
            throw new IllegalStateException("down");
        };

        round();

        assertThat(core.asked).hasSize(3);
        assertThat(store.count("doubt_inquiry WHERE due_at >= since + interval '2 s'"))
                .isEqualTo(4);
        assertThat(reviews.doubts(fileId(), 10)).hasSize(4);
        assertThat(reviews.doubts(null, 3)).hasSize(3);
    }

    @Test
    void anOperatorCanAskNowAndLearnsWhatIsNotInDoubt() {
        sendAndGiveUp(0, 2);
        core.answer = posting -> new InquiryOutcome.Posted("T1");

        reviews.inquire(List.of(id(0), id(1)), "ann", findings::add);

        assertThat(results()).containsExactly(Result.POSTED, Result.UNCHANGED);
        assertThat(states()).isEqualTo("POSTED READY IN_DOUBT READY");
        assertThatThrownBy(() -> reviews.inquire(List.of(id(4)), "ann", findings::add))
                .hasMessageContaining("There is no payment");
    }

    private void round() {
        new Inquiries(desk, null, () -> false).askWhatIsDue();
    }
}
