package io.h2h.store.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.store.TestDatabase;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.WorkQueue;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StateMachineTest {
    private static final List<StoredPayment> TWO =
            Collections.nCopies(2, Payments.stored(Payments.of("R", "1", LocalDate.of(2027, 1, 4))));
    private static final Change POSTED = Change.outcome(0, new PostingOutcome.Posted("T1"), true);
    private static final Change NOT_SENT = Change.outcome(0, new PostingOutcome.NotSent("refused"), true);
    private static final Change REJECTED =
            Change.outcome(0, new PostingOutcome.Rejected(new Problem(ErrorCode.FIN_001, "No funds.")), true);
    private static final String CONFLICTS = "audit_event WHERE event = 'OUTCOME_CONFLICT'";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @Test
    void nothingIsSentBeforeItsGroupIsFrozenAndAGroupIsFrozenOnce() {
        Claim claim = newGroup(false);
        assertThatIllegalStateException().isThrownBy(() -> move(claim, Change.intent(0, "")));
        freeze(claim);
        move(claim, Change.intent(0, ""));
        assertThatIllegalStateException().isThrownBy(() -> freeze(claim));
    }

    @Test
    void oneIntentOnAHeldPaymentSpoilsTheWholeCommit() {
        Claim claim = newGroup(true);
        move(claim, new Change(1, PaymentState.HELD, new Problem(ErrorCode.VAL_016, "Look."), ""));
        assertThatIllegalStateException().isThrownBy(() -> move(claim, Change.intent(0, ""), Change.intent(1, "")));
        assertThat(firstState(claim)).isEqualTo(PaymentState.READY);
    }

    @Test
    void aRejectionWithNoIntentIsIgnored() {
        Claim claim = newGroup(true);
        record(claim, REJECTED);
        assertThat(firstState(claim)).isEqualTo(PaymentState.READY);
    }

    @Test
    void aPostingWhoseIntentTheDatabaseForgotIsRecordedAndNotSentAgain() {
        Claim claim = newGroup(true);
        record(claim, POSTED);
        assertThat(firstState(claim)).isEqualTo(PaymentState.POSTED);
        assertThatIllegalStateException().isThrownBy(() -> move(claim, Change.intent(0, "")));
    }

    @Test
    void aLateAnswerThatContradictsTheStateIsAuditedAndARepeatIsNot() {
        Claim claim = newGroup(true);
        move(claim, Change.intent(0, ""));
        record(claim, POSTED);
        record(claim, POSTED);
        assertThat(store.count(CONFLICTS)).isZero();
        record(claim, REJECTED);
        assertThat(store.count(CONFLICTS)).isOne();
        assertThat(firstState(claim)).isEqualTo(PaymentState.POSTED);
    }

    @Test
    void aLatePostingOfAPaymentThatAnotherClaimHasPostedIsAudited() {
        Claim old = newGroup(true);
        move(old, Change.intent(0, ""));
        // Stands for operators who settle it as not posted.
        record(old, NOT_SENT);
        Claim taker = takeOver();
        move(taker, Change.intent(0, ""));
        record(taker, POSTED);
        record(old, POSTED);
        assertThat(store.count(CONFLICTS)).isOne();
    }

    @Test
    void anIntentIsDurableEvenWhereCommitsAreNotByDefault() {
        Claim claim = newGroup(true);
        store.database().run(tx -> {
            tx.update("SET LOCAL synchronous_commit = off");
            new StateMachine(claim).move(tx, 0, List.of(Change.intent(0, "")));
            assertThat(tx.first("SHOW synchronous_commit", row -> row.getString(1)))
                    .contains("on");
        });
    }

    @Test
    void aLateOutcomeSettlesItsDoubtAndQueuesTheFileAgain() {
        Claim old = newGroup(true);
        move(old, Change.intent(0, ""));
        Claim taker = takeOver();
        assertThat(firstState(taker)).isEqualTo(PaymentState.IN_DOUBT);
        store.database().run(tx -> WorkQueue.finish(tx, taker));
        assertThatThrownBy(() -> move(old, Change.intent(1, ""))).isInstanceOf(ClaimLost.class);

        record(old, POSTED);

        assertThat(firstState(taker)).isEqualTo(PaymentState.POSTED);
        assertThat(store.claimPayments()).isPresent();
    }

    @Test
    void aRepeatedNotSentCannotFreeAnotherClaimsIntent() {
        Claim old = newGroup(true);
        move(old, Change.intent(0, ""));
        record(old, NOT_SENT);
        Claim taker = takeOver();
        move(taker, Change.intent(0, ""));
        record(old, NOT_SENT);
        assertThat(firstState(taker)).isEqualTo(PaymentState.SENDING);
    }

    private Claim newGroup(boolean screened) {
        store.receiveFile();
        Claim claim = store.claimPayments().orElseThrow();
        store.database().run(tx -> new StateMachine(claim).insert(tx, 0, TWO, List.of(), screened));
        return claim;
    }

    private Claim takeOver() {
        store.expireLeases();
        Claim claim = store.claimPayments().orElseThrow();
        store.database()
                .run(tx -> new StateMachine(claim).doubtLeftovers(tx, PaymentTables.states(tx, claim.fileId())));
        return claim;
    }

    private void freeze(Claim claim) {
        store.database().run(tx -> new StateMachine(claim).freeze(tx, 0, TWO, List.of()));
    }

    private void move(Claim claim, Change... moves) {
        store.database().run(tx -> new StateMachine(claim).move(tx, 0, List.of(moves)));
    }

    private void record(Claim claim, Change outcome) {
        store.database().run(tx -> new StateMachine(claim).record(tx, 0, List.of(outcome), List.of()));
    }

    private PaymentState firstState(Claim claim) {
        return store.database()
                .call(tx -> PaymentTables.states(tx, claim.fileId(), 0))
                .get(0);
    }
}
