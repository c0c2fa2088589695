package io.h2h.store.work;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Claims on the {@code work} table. All times are the database's, so nodes' clocks do not matter. */
public final class WorkQueue {
    /** A dead node's work is free this long after its last renewal. */
    public static final Duration LEASE = Duration.ofSeconds(10);

    private static final String MINE = " WHERE file_id = ? AND kind = ? AND token = ?";

    /** Ends the transaction of a node that freezes while it has a row of this table locked. */
    private static final String IMPATIENT = "set_config('idle_in_transaction_session_timeout', '5s', true)";

    private WorkQueue() {}

    public static void add(Transaction tx, long fileId, WorkKind kind) {
        tx.update(
                "INSERT INTO work (file_id, kind) VALUES (?, ?) ON CONFLICT (file_id, kind) DO UPDATE SET again = true, due_at = now()",
                fileId,
                kind);
    }

    /** Takes the work that has been due longest, but none of a file that the caller is still busy with. */
    public static Optional<Claim> claim(Transaction tx, WorkKind kind, String node, Collection<Claim> busy) {
        return tx.first(
                """
                UPDATE work SET token = nextval('work_token'), leased_until = now() + ? * interval '1 ms', again = false
                WHERE (file_id, kind) = (
                    SELECT file_id, kind FROM work
                    WHERE kind = ? AND due_at <= now() AND (token IS NULL OR leased_until < now()) AND file_id <> ALL (?)
                    ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
                RETURNING file_id, token, wait_code, wait_detail,""" + IMPATIENT,
                row -> new Claim(
                        row.getLong("file_id"), kind, row.getLong("token"), node, Transaction.problem(row, "wait")),
                LEASE.toMillis(),
                kind,
                busy.stream().mapToLong(Claim::fileId).toArray());
    }

    public static void renew(Transaction tx, Collection<Claim> claims) {
        tx.update(
                """
                UPDATE work SET leased_until = now() + ? * interval '1 ms'
                WHERE (file_id, kind) IN (
                    SELECT file_id, kind FROM work WHERE file_id = ANY (?) AND token = ANY (?)
                    FOR NO KEY UPDATE SKIP LOCKED)
                AND\s""" + IMPATIENT + " IS NOT NULL",
                LEASE.toMillis(),
                claims.stream().mapToLong(Claim::fileId).toArray(),
                claims.stream().mapToLong(Claim::token).toArray());
    }

    /** Whether the claim still holds. If so, nobody can take it over until this transaction ends. */
    public static boolean holds(Transaction tx, Claim claim) {
        return tx.first(
                        "SELECT " + IMPATIENT + " FROM work" + MINE + " FOR KEY SHARE",
                        row -> true,
                        claim.fileId(),
                        claim.kind(),
                        claim.token())
                .isPresent();
    }

    /** As {@link #holds}, but throws {@link ClaimLost}. */
    public static void fence(Transaction tx, Claim claim) {
        if (!holds(tx, claim)) {
            throw new ClaimLost();
        }
    }

    /**
     * Marks a long transaction as the one that works on the claim's file, and ends any that an earlier owner left open:
     * a frozen node would otherwise keep the file's duplicate keys locked.
     */
    public static void supersede(Transaction tx, Claim claim) {
        tx.list("""
        SELECT pg_terminate_backend(pid) FROM pg_stat_get_activity(NULL) WHERE application_name = ? AND pid <> pg_backend_pid()
        UNION ALL SELECT set_config('application_name', ?, true) IS NULL""", row -> true, "h2h file " + claim.fileId(), "h2h file " + claim.fileId());
    }

    /** Attempts that have failed in a row. */
    public static int failures(Transaction tx, Claim claim) {
        return tx.first(
                        "SELECT failures FROM work" + MINE,
                        row -> row.getInt(1),
                        claim.fileId(),
                        claim.kind(),
                        claim.token())
                .orElseThrow(ClaimLost::new);
    }

    /** Forgets earlier failures, since the work has moved on. */
    public static void progressed(Transaction tx, Claim claim) {
        if (claim.lastWait() != null) {
            tx.update(
                    "UPDATE work SET failures = 0, wait_code = NULL, wait_detail = NULL, wait_for = NULL" + MINE,
                    claim.fileId(),
                    claim.kind(),
                    claim.token());
        }
    }

    /** Ends the work, unless more came in meanwhile. */
    public static void finish(Transaction tx, Claim claim) {
        if (tx.update("DELETE FROM work" + MINE + " AND NOT again", claim.fileId(), claim.kind(), claim.token()) == 0) {
            release(tx, claim, Wait.NONE);
        }
    }

    public static void release(Transaction tx, Claim claim, Wait wait) {
        Problem reason = wait.reason();
        int released = tx.update(
                """
                UPDATE work SET token = NULL, leased_until = NULL,
                    due_at = now() + CASE WHEN again THEN 0 ELSE ? END * interval '1 ms',
                    failures = CASE WHEN ? THEN failures + 1 ELSE 0 END, wait_code = ?, wait_detail = ?, wait_for = ?""" + MINE,
                wait.time().toMillis(),
                wait.failed(),
                reason == null ? null : reason.code(),
                reason == null ? null : reason.detail(),
                wait.missing(),
                claim.fileId(),
                claim.kind(),
                claim.token());
        if (released == 0) {
            throw new ClaimLost();
        }
    }

    /** Makes all that waits for a step or extension due now. */
    public static void wakeWaiting(Transaction tx) {
        tx.update("""
                UPDATE work SET due_at = now() WHERE (file_id, kind) IN (
                    SELECT file_id, kind FROM work WHERE wait_for IS NOT NULL AND token IS NULL FOR UPDATE SKIP LOCKED)""");
    }

    /** How many files wait for each missing step or extension. */
    public static Map<String, Long> waitingByMissing(Transaction tx) {
        return tx
                .list(
                        "SELECT wait_for, count(DISTINCT file_id) FROM work WHERE wait_for IS NOT NULL GROUP BY 1",
                        row -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Why a file is not moving; a failure comes before a wait that is planned. */
    public static Optional<Problem> waitOf(Transaction tx, long fileId) {
        return tx.first(
                "SELECT wait_code, wait_detail FROM work WHERE file_id = ? AND wait_code IS NOT NULL ORDER BY failures DESC, wait_for, kind",
                row -> requireNonNull(Transaction.problem(row, "wait")),
                fileId);
    }
}
