package io.h2h.store.posting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.store.TestDatabase;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PostingGateTest {
    private static final String CORE = "core";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @Test
    void lanesStayCountedUntilTheirHolderHasGivenThemUp() {
        Claim first = newClaim();
        Claim second = newClaim();
        assertThat(ask(first, 0)).isEqualTo(new Admission.Lanes(8));
        assertThat(ask(second, 0)).isEqualTo(new Admission.Lanes(0));
        assertThat(ask(first, 8)).isEqualTo(new Admission.Lanes(4));
        assertThat(ask(second, 0)).isEqualTo(new Admission.Lanes(0));
        ask(first, 4);
        assertThat(ask(second, 0)).isEqualTo(new Admission.Lanes(4));
    }

    @Test
    void aClaimThatWasTakenOverHasNoLanes() {
        Claim lost = newClaim();
        ask(lost, 0);
        store.expireLeases();
        assertThat(ask(store.claimPayments().orElseThrow(), 0)).isEqualTo(new Admission.Lanes(8));
        assertThatThrownBy(() -> ask(lost, 8)).isInstanceOf(ClaimLost.class);
    }

    @Test
    void oneClaimAtATimeProbesAnOpenCircuitAndOnlyItCanCloseIt() {
        Claim prober = newClaim();
        Claim other = newClaim();
        trip(prober, true);
        store.update("UPDATE core_breaker SET retry_at = now() + interval '1 h'");
        assertThat(obstacle(prober)).isEqualTo(ErrorCode.FIN_007);

        endTheRest();
        assertThat(ask(prober, 0)).isEqualTo(new Admission.Probe(1, true));
        store.database().run(tx -> Breaker.close(tx, other, CORE));
        assertThat(obstacle(other)).isEqualTo(ErrorCode.FIN_007);

        store.database().run(tx -> Breaker.close(tx, prober, CORE));
        assertThat(ask(other, 0)).isInstanceOf(Admission.Lanes.class);
    }

    @Test
    void probesThatAreNeverSentBackOffToEightSeconds() {
        Claim claim = newClaim();
        List<Long> rests = new ArrayList<>();
        for (int probe = 0; probe < 5; probe++) {
            rests.add(trip(claim, false).time().toSeconds());
            endTheRest();
            ask(claim, 0);
        }
        assertThat(rests).containsExactly(1L, 2L, 4L, 8L, 8L);
    }

    @Test
    void resumingAPartnerDoesNotLiftAPauseOfAll() {
        Claim claim = newClaim();
        store.database().run(tx -> {
            Pauses.pause(tx, Pauses.ALL, "ada", "");
            Pauses.pause(tx, claim.partnerId(), "bob", "");
            Pauses.resume(tx, claim.partnerId());
        });
        assertThat(obstacle(claim)).isEqualTo(ErrorCode.FIN_009);
        store.database().run(tx -> Pauses.resume(tx, Pauses.ALL));
        assertThat(ask(claim, 0)).isEqualTo(new Admission.Lanes(8));
    }

    @Test
    void aSynchronousStandbyExcusesANewTimelineButNotAnotherCluster() {
        Claim claim = newClaim();
        store.update("UPDATE trusted_database_identity SET timeline = '00000000'");
        assertThat(obstacle(claim)).isEqualTo(ErrorCode.FIN_010);
        assertThat(ask(claim, 0, true)).isInstanceOf(Admission.Lanes.class);
        store.update("UPDATE trusted_database_identity SET system_id = system_id + 1");
        assertThat(ask(claim, 0, true)).isInstanceOf(Admission.Refused.class);
    }

    private Claim newClaim() {
        store.receiveFile();
        return store.claimPayments().orElseThrow();
    }

    private Wait trip(Claim claim, boolean inDoubt) {
        return store.database().call(tx -> Breaker.trip(tx, claim, CORE, "It is down.", inDoubt));
    }

    private void endTheRest() {
        store.update("UPDATE core_breaker SET retry_at = now()");
    }

    private ErrorCode obstacle(Claim claim) {
        return ((Admission.Refused) ask(claim, 0)).rest().reason().code();
    }

    private Admission ask(Claim claim, int inUse) {
        return ask(claim, inUse, false);
    }

    private Admission ask(Claim claim, int inUse, boolean synchronousStandby) {
        return store.database()
                .call(tx -> PostingGate.ask(tx, claim, new Demand(CORE, 8, 8, 8, inUse), synchronousStandby));
    }
}
