package io.h2h.store.posting;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import io.h2h.store.work.Claim;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The circuit breaker of each provider, shared by all nodes. While it is open, one claim at a time probes the core. */
public final class Breaker {
    /** A probe that was never sent costs nothing, so it is repeated within 8 s. */
    private static final int MAX_DOUBLINGS = 3;
    /** One that ended in doubt costs an inquiry, so those back off to about four minutes. */
    private static final int MAX_DOUBLINGS_AFTER_DOUBT = 8;

    /** An open circuit. */
    public record Open(String provider, String cause, Instant since, Instant retryAt) {}

    private record State(String cause, int failures, int doubts, long millisLeft, long probeToken) {
        Wait rest() {
            // No longer, so that the work is soon back if the claim that would probe is not.
            return Wait.of(
                    Wait.Kind.BLOCKED,
                    Duration.ofMillis(Math.min(millisLeft, 2 * PostingGate.RECHECK.toMillis())),
                    new Problem(ErrorCode.FIN_007, cause));
        }
    }

    private Breaker() {}

    /** Opens the circuit, or keeps it open for longer after a failed probe. Returns how the claim must wait. */
    public static Wait trip(Transaction tx, Claim claim, String provider, String cause, boolean inDoubt) {
        WorkQueue.fence(tx, claim);
        tx.lock("provider/" + provider);
        Optional<State> before = read(tx, provider);
        if (before.isPresent() && before.get().probeToken() != claim.token()) {
            return before.get().rest();
        }
        int failures = before.map(State::failures).orElse(0);
        int doubts = before.map(State::doubts).orElse(0);
        long millis =
                1000L << (inDoubt ? Math.min(doubts, MAX_DOUBLINGS_AFTER_DOUBT) : Math.min(failures, MAX_DOUBLINGS));
        State after = new State(cause, failures + 1, doubts + (inDoubt ? 1 : 0), millis, 0);
        tx.update("""
                INSERT INTO core_breaker (provider, cause, failures, doubts, retry_at) VALUES (?, ?, ?, ?, now() + ? * interval '1 ms')
                ON CONFLICT (provider) DO UPDATE SET cause = excluded.cause, failures = excluded.failures,
                    doubts = excluded.doubts, retry_at = excluded.retry_at, probe_token = NULL""", provider, cause, after.failures(), after.doubts(), millis);
        return after.rest();
    }

    /** The core has answered this claim's probe. */
    public static void close(Transaction tx, Claim claim, String provider) {
        tx.update("DELETE FROM core_breaker WHERE provider = ? AND probe_token = ?", provider, claim.token());
        WorkQueue.wakePostings(tx);
    }

    public static List<Open> all(Transaction tx) {
        return tx.list(
                "SELECT * FROM core_breaker ORDER BY provider",
                row -> new Open(
                        row.getString("provider"),
                        row.getString("cause"),
                        Transaction.instant(row, "since"),
                        Transaction.instant(row, "retry_at")));
    }

    /** Empty while the circuit is closed. */
    static Optional<Admission> admit(Transaction tx, Claim claim, String provider) {
        return read(tx, provider).map(state -> {
            if (state.probeToken() != claim.token() && state.millisLeft() > 0) {
                return new Admission.Refused(state.rest());
            }
            // Renewed each time that the prober asks, so another takes its place if it dies.
            tx.update(
                    "UPDATE core_breaker SET probe_token = ?, retry_at = now() + ? * interval '1 ms' WHERE provider = ?",
                    claim.token(),
                    PostingGate.RECHECK.toMillis(),
                    provider);
            return new Admission.Probe(state.failures(), state.doubts() > 0);
        });
    }

    private static Optional<State> read(Transaction tx, String provider) {
        return tx.first(
                "SELECT *, greatest(0, ceil(1000 * extract(epoch FROM retry_at - clock_timestamp()))) AS millis FROM core_breaker WHERE provider = ?",
                row -> new State(
                        row.getString("cause"),
                        row.getInt("failures"),
                        row.getInt("doubts"),
                        row.getLong("millis"),
                        row.getLong("probe_token")),
                provider);
    }
}
