package io.h2h.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.operator.Reviews;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.node.NodeTable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ProposalsTest extends OneFile {
    @Test
    void onlyAnotherOperatorApprovesAndOnlyOnce() {
        sendAndGiveUp(0, 1, 2);
        long proposal = propose(Decision.POSTED, id(0) + "=T1", id(1) + "=T2", id(2));
        assertThat(results()).containsExactly(Result.PROPOSED, Result.PROPOSED, Result.UNCHANGED);
        assertThat(reviews.proposals(false, 10).get(0).totals()).containsEntry("EUR", new BigDecimal("21.00"));

        assertThatThrownBy(() -> reviews.approve(proposal, "Ann", findings::add))
                .hasMessageContaining("your own");
        assertThat(states()).isEqualTo("IN_DOUBT IN_DOUBT IN_DOUBT READY");
        approve(proposal);

        assertThat(states()).isEqualTo("POSTED SETTLING IN_DOUBT READY");
        assertThat(audit(file)).contains("By bob: POSTED, on proposal " + proposal + " of ann");
        assertThatThrownBy(() -> approve(proposal)).hasMessageContaining("was approved by bob");
    }

    @Test
    void notPostedCannotBeProposedEarly() {
        sendAndGiveUp(0);

        assertThatThrownBy(() -> propose(Decision.NOT_POSTED)).hasMessageContaining("nothing is proposed");
        assertThat(reviews.proposals(true, 10)).isEmpty();
    }

    @Test
    void allMeansThoseInDoubtAtTheProposal() {
        sendAndGiveUp(0, 2);
        minutesPass(5);
        long proposal = propose(Decision.NOT_POSTED);
        sendAndGiveUp(3);
        minutesPass(5);

        approve(proposal);

        assertThat(states()).isEqualTo("READY READY READY IN_DOUBT");
    }

    @Test
    void aProposalAboutAnEarlierDoubtDoesNotSendThePaymentAThirdTime() {
        sendAndGiveUp(0);
        minutesPass(5);
        long first = propose(Decision.NOT_POSTED, id(0));
        long stale = propose(Decision.NOT_POSTED, fileId());
        approve(first);
        sendAndGiveUp(0);
        minutesPass(60);
        findings.clear();

        approve(stale);

        assertThat(states()).startsWith("IN_DOUBT");
        assertThat(findings.get(0).detail()).contains("another doubt");
    }

    @Test
    void aNodeThatIsHeardFromAgainVoidsWhatRestedOnItsDeath() {
        send(0);
        takeOver();
        control.confirmDead("node", "ann");
        minutesPass(5);
        long proposal = propose(Decision.NOT_POSTED);
        store.database().run(tx -> NodeTable.beat(tx, "node"));

        approve(proposal);

        assertThat(states()).startsWith("IN_DOUBT");
    }

    @Test
    void holdsAreReleasedOrRejectedAndADeclinedProposalDoesNothing() {
        hold(0);
        hold(2);
        hold(3);
        assertThat(reviews.holds(null, 10))
                .extracting(Reviews.Held::reason)
                .containsOnly("VAL_016 Too large.")
                .hasSize(3);
        long declined = propose(Decision.REJECT);
        reviews.decline(declined, "bob");
        assertThatThrownBy(() -> approve(declined)).hasMessageContaining("was declined");
        long overtaken = propose(Decision.REJECT, id(0));

        approve(propose(Decision.RELEASE, id(0)));
        send(0);
        approve(overtaken);
        approve(propose(Decision.REJECT, id(2)));

        assertThat(states()).isEqualTo("SENDING READY REJECTED HELD");
    }

    @Test
    void aHoldStaysWhileItsGroupIsBeingScreened() {
        hold(0);
        store.update("UPDATE group_state SET screened = false");

        approve(propose(Decision.RELEASE));

        assertThat(states()).startsWith("HELD");
    }

    @Test
    void aRestoredDatabaseNeitherRejectsNorResends() {
        hold(0);
        sendAndGiveUp(1);
        minutesPass(5);
        restoreDatabase();

        approve(propose(Decision.REJECT));
        approve(propose(Decision.NOT_POSTED));

        assertThat(states()).startsWith("HELD IN_DOUBT");
    }

    @Test
    void openAndDecidedProposalsArePagedApart() {
        hold(0);
        long oldest = propose(Decision.RELEASE);
        long declined = propose(Decision.RELEASE);
        long newest = propose(Decision.RELEASE);
        reviews.decline(declined, "bob");
        assertThat(reviews.pageOfProposals(true, null, 1))
                .extracting(Reviews.Proposal::id)
                .containsExactly(newest);
        assertThat(reviews.pageOfProposals(true, newest, 1))
                .extracting(Reviews.Proposal::id)
                .containsExactly(oldest);
        assertThat(reviews.pageOfProposals(false, null, 1))
                .extracting(Reviews.Proposal::id)
                .containsExactly(declined);
    }

    @Test
    void aProposalCanBeReadWhileItIsBeingApproved() {
        hold(0);
        long proposal = propose(Decision.RELEASE);
        findings.clear();
        reviews.approve(
                proposal,
                "bob",
                finding -> assertThat(CompletableFuture.runAsync(() -> reviews.paymentsOf(proposal, findings::add)))
                        .succeedsWithin(Duration.ofSeconds(20)));
        assertThat(results()).containsExactly(Result.PROPOSED);
    }

    private long propose(Decision decision, String... ids) {
        return reviews.propose(decision, List.of(ids), "", "Checked.", "ann", findings::add)
                .id();
    }

    private void approve(long proposal) {
        reviews.approve(proposal, "bob", findings::add);
    }
}
