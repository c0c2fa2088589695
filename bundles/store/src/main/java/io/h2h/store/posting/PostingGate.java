package io.h2h.store.posting;

import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asked before a claim's first intent, and several times a second while it posts. */
public final class PostingGate {
    /** Whoever lifts an obstacle wakes the work; this covers work that was letting go at that moment. */
    static final Duration RECHECK = Duration.ofSeconds(5);

    private PostingGate() {}

    /** With a synchronous standby, a fail-over forgets nothing, so a new timeline of the same cluster is trusted. */
    public static Admission ask(Transaction tx, Claim claim, Demand demand, boolean synchronousStandby) {
        // Nothing here need outlive a crash of the database, and the next intent's commit flushes it anyway.
        tx.list("SELECT set_config('synchronous_commit', 'off', true), " + Transaction.IMPATIENT, row -> true);
        tx.lock("provider/" + demand.provider());
        Optional<Problem> obstacle =
                DatabaseIdentity.doubt(tx, synchronousStandby).or(() -> Pauses.of(tx, claim.partnerId()));
        if (obstacle.isPresent()) {
            return new Admission.Refused(Wait.of(Wait.Kind.BLOCKED, RECHECK, obstacle.get()));
        }
        Optional<Admission> open = Breaker.admit(tx, claim, demand.provider());
        if (open.isPresent() && open.get() instanceof Admission.Refused) {
            return open.get();
        }
        List<LaneShares.Holder> others = tx.list(
                "SELECT partner_id, lanes, lanes_wanted FROM work WHERE token IS NOT NULL AND token <> ? AND provider = ? AND leased_until > now()",
                row -> new LaneShares.Holder(row.getString(1), row.getInt(2), row.getInt(3)),
                claim.token(),
                demand.provider());
        int granted =
                Math.min(open.isPresent() ? 1 : Integer.MAX_VALUE, LaneShares.grant(claim.partnerId(), demand, others));
        int held = tx.update(
                "UPDATE work SET provider = ?, lanes = ?, lanes_wanted = ?, leased_until = now() + ? * interval '1 ms' WHERE token = ?",
                demand.provider(),
                Math.max(granted, demand.inUse()),
                demand.wanted(),
                WorkQueue.LEASE.toMillis(),
                claim.token());
        if (held == 0) {
            throw new ClaimLost();
        }
        return granted > 0 && open.isPresent() ? open.get() : new Admission.Lanes(granted);
    }
}
