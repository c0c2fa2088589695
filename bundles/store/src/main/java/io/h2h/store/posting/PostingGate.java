package io.h2h.store.posting;

import io.h2h.store.Transaction;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Asked before a claim's first intent, and several times a second while it posts. */
public final class PostingGate {
    /** The lanes of a claim that stops asking, because its node died or a step hangs, go to others after this long. */
    public static final Duration LANES_KEPT = Duration.ofSeconds(3);

    /** Whoever lifts an obstacle wakes the work; this covers work that was letting go at that moment. */
    static final Duration RECHECK = Duration.ofSeconds(5);

    /** One query tells whether any obstacle could apply, so that the usual answer takes two round trips. */
    private record Asking(boolean own, LaneShares.Holder holder, boolean anythingUnusual) {}

    private PostingGate() {}

    /** With a synchronous standby, a fail-over forgets nothing, so a new timeline of the same cluster is trusted. */
    public static Admission ask(Transaction tx, Claim claim, Demand demand, boolean synchronousStandby) {
        // Nothing here need outlive a crash of the database, and the next intent's commit flushes it anyway.
        // A node that freezes here must free the lock before the lanes of those waiting for it lapse.
        tx.later(
                "SELECT WHERE set_config('synchronous_commit', 'off', true) = set_config('idle_in_transaction_session_timeout', '2s', true)");
        tx.lockForNext("provider/" + demand.provider());
        List<Asking> claims = tx.list(
                """
                SELECT token, partner_id, lanes, lanes_wanted, EXISTS (SELECT FROM posting_pause) OR EXISTS (SELECT FROM core_breaker)
                    OR NOT EXISTS (SELECT FROM trusted_database_identity NATURAL JOIN current_database_identity)
                FROM work WHERE token = ? OR (token IS NOT NULL AND provider = ? AND lanes_until > now())""",
                row -> new Asking(
                        row.getLong(1) == claim.token(),
                        new LaneShares.Holder(row.getString(2), row.getInt(3), row.getInt(4)),
                        row.getBoolean(5)),
                claim.token(),
                demand.provider());
        Asking own = claims.stream().filter(Asking::own).findAny().orElseThrow(ClaimLost::new);
        Optional<Admission> special =
                own.anythingUnusual() ? special(tx, claim, demand, synchronousStandby) : Optional.empty();
        List<LaneShares.Holder> others =
                claims.stream().filter(each -> !each.own()).map(Asking::holder).toList();
        boolean refused = special.filter(Admission.Refused.class::isInstance).isPresent();
        int granted = refused
                ? 0
                : Math.min(
                        special.isPresent() ? 1 : Integer.MAX_VALUE,
                        LaneShares.grant(claim.partnerId(), demand, others));
        tx.later(
                """
        UPDATE work SET provider = ?, lanes = ?, lanes_wanted = ?, lanes_until = clock_timestamp() + ? * interval '1 ms'
        WHERE token = ?""",
                demand.provider(),
                Math.max(granted, demand.inUse()),
                demand.wanted(),
                LANES_KEPT.toMillis(),
                claim.token());
        return special.filter(admission -> refused || granted > 0).orElse(new Admission.Lanes(granted));
    }

    private static Optional<Admission> special(Transaction tx, Claim claim, Demand demand, boolean synchronousStandby) {
        return DatabaseIdentity.doubt(tx, synchronousStandby)
                .or(() -> Pauses.of(tx, claim.partnerId()))
                .<Admission>map(obstacle -> new Admission.Refused(Wait.of(Wait.Kind.BLOCKED, RECHECK, obstacle)))
                .or(() -> Breaker.admit(tx, claim, demand.provider()));
    }
}
