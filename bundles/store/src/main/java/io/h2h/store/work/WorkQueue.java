package io.h2h.store.work;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Claims on the {@code work} table. All times are the database's, so nodes' clocks do not matter. */
public final class WorkQueue {
    /** A dead node's work is free this long after its last renewal. */
    public static final Duration LEASE = Duration.ofSeconds(10);

    private static final String AGAIN = " ON CONFLICT (file_id, kind, part) DO UPDATE SET again = true, due_at = now()";

    private static final String HOLD = "SELECT " + Transaction.IMPATIENT
            + ", EXISTS (SELECT FROM work WHERE token = ? FOR KEY SHARE), " + Transaction.DURABLE;

    private WorkQueue() {}

    public static void add(Transaction tx, long fileId, WorkKind kind) {
        add(tx, fileId, kind, 0);
    }

    /** Has the part that holds a position looked at again, and the partner told of any news. A part that waits for an
     * operator stays as it is. */
    public static void addPosting(Transaction tx, long fileId, int firstOfGroup) {
        add(tx, fileId, WorkKind.POSTING, firstOfGroup / WorkKind.PAYMENTS_PER_PART);
    }

    /**
     * Has the partner told of a file's news within a time, so that what happens until then shares one report. Posting that
     * is under way, or held up, tells of it when it ends.
     */
    public static void tellWithin(Transaction tx, long fileId, Duration time) {
        tx.later("""
                INSERT INTO work (file_id, kind, part, partner_id, due_at, wait_kind)
                SELECT id, 'POSTING', 0, partner_id, now() + ? * interval '1 ms', 'PLANNED' FROM payment_file WHERE id = ?
                ON CONFLICT (file_id, kind, part) DO UPDATE SET due_at = excluded.due_at
                WHERE work.token IS NULL AND work.wait_kind = 'PLANNED' AND work.due_at > excluded.due_at""", time.toMillis(), fileId);
    }

    /** Adds every part of a file's postings. */
    public static void addPostings(Transaction tx, long fileId) {
        tx.later("""
                INSERT INTO work (file_id, kind, part, partner_id)
                SELECT DISTINCT f.id, 'POSTING', s.first_position / ?, f.partner_id
                FROM payment_file f JOIN group_state s ON s.file_id = f.id WHERE f.id = ? ORDER BY 3""" + AGAIN, WorkKind.PAYMENTS_PER_PART, fileId);
    }

    private static void add(Transaction tx, long fileId, WorkKind kind, int part) {
        tx.later(
                "INSERT INTO work (file_id, kind, part, partner_id) SELECT id, ?, ?, partner_id FROM payment_file WHERE id = ?"
                        + AGAIN + " WHERE work.kind <> 'POSTING' OR work.due_at <> 'infinity'",
                kind,
                part,
                fileId);
    }

    /**
     * Takes the work that has been due longest.
     *
     * @param busy the caller's own claims, which it never takes over from itself
     * @param notFor partners whose work is passed over, unless its owner has died
     */
    public static Optional<Claim> claim(
            Transaction tx, WorkKind kind, String node, Collection<Claim> busy, Collection<String> notFor) {
        return take(
                tx,
                kind,
                node,
                "AND (partner_id <> ALL (?) OR token IS NOT NULL) AND (token IS NULL OR (leased_until < now() AND token <> ALL (?)))",
                notFor.toArray(String[]::new),
                tokens(busy));
    }

    /** Takes one file's work out of turn, if it is due and nobody has it. */
    public static Optional<Claim> claim(Transaction tx, WorkKind kind, String node, long fileId) {
        return take(tx, kind, node, "AND file_id = ? AND token IS NULL", fileId);
    }

    /**
     * A claim need not outlive a crash of the database: whatever is committed under it makes it durable too. The time in
     * the token keeps a sequence that the crash has set back from giving one out twice.
     */
    private static Optional<Claim> take(
            Transaction tx, WorkKind kind, String node, String condition, Object... parameters) {
        return tx.first(
                """
                UPDATE work SET token = ((extract(epoch FROM clock_timestamp()) * 1000)::bigint << 20) | (nextval('work_token') & 1048575),
                    leased_until = now() + ? * interval '1 ms', again = false, provider = NULL, lanes = 0, lanes_wanted = 0
                WHERE (file_id, kind, part) = (
                    SELECT file_id, kind, part FROM work WHERE kind = ? AND due_at <= now()\s""" + condition
                        + " ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)"
                        + " RETURNING file_id, part, partner_id, token, wait_code, wait_detail, set_config('synchronous_commit', 'off', true),"
                        + Transaction.IMPATIENT,
                row -> new Claim(
                        row.getLong("file_id"),
                        kind,
                        row.getInt("part"),
                        row.getString("partner_id"),
                        row.getLong("token"),
                        node,
                        Transaction.problem(row, "wait")),
                Stream.concat(Stream.of(LEASE.toMillis(), kind), Stream.of(parameters))
                        .toArray());
    }

    public static void renew(Transaction tx, Collection<Claim> claims) {
        tx.update("""
                UPDATE work SET leased_until = now() + ? * interval '1 ms'
                WHERE token IN (SELECT token FROM work WHERE token = ANY (?) FOR NO KEY UPDATE SKIP LOCKED) AND\s""" + Transaction.IMPATIENT + " IS NOT NULL", LEASE.toMillis(), tokens(claims));
    }

    /** Whether the claim still holds. If so, nobody can take it over until this transaction ends. */
    public static boolean holds(Transaction tx, Claim claim) {
        return tx.first(HOLD, row -> row.getBoolean(2), claim.token()).orElseThrow();
    }

    /** As {@link #holds}, but only just before the next statement, which must look whether the token is still there. */
    public static void lockForNext(Transaction tx, Claim claim) {
        tx.later(HOLD, claim.token());
    }

    /** As {@link #holds}, but the next statement or the commit throws {@link ClaimLost}. */
    public static void fence(Transaction tx, Claim claim) {
        tx.later(
                "SELECT require_claim(?), (" + Transaction.IMPATIENT + "||" + Transaction.DURABLE + ") IS NULL",
                claim.token());
    }

    /**
     * Marks a long transaction as the one that works on the claim's file, and ends any that an earlier owner left open:
     * a frozen node would otherwise keep the file's rows locked. It waits only so long for another file's locks, and tries again
     * later, so that the wait is not taken for a step that hangs.
     */
    public static void supersede(Transaction tx, Claim claim) {
        String mark = "h2h file " + claim.fileId();
        // Only the rightful owner may end another's transaction. No lock: it would last as long as this one does.
        if (tx.first("""
                SELECT set_config('application_name', ?, true) || set_config('lock_timeout', '20s', true) IS NULL,
                    (SELECT count(pg_terminate_backend(pid)) FROM pg_stat_get_activity(NULL)
                        WHERE application_name = ? AND pid <> pg_backend_pid())
                FROM work WHERE token = ?""", row -> true, mark, mark, claim.token()).isEmpty()) {
            throw new ClaimLost();
        }
    }

    /** Attempts that have failed in a row. */
    public static int failures(Transaction tx, Claim claim) {
        fence(tx, claim);
        return tx.first("SELECT failures FROM work WHERE token = ?", row -> row.getInt(1), claim.token())
                .orElseThrow();
    }

    /** Forgets earlier failures, since the work has moved on. */
    public static void progressed(Transaction tx, Claim claim) {
        if (claim.lastWait() != null) {
            tx.update(
                    "UPDATE work SET failures = 0, wait_code = NULL, wait_detail = NULL, wait_for = NULL, wait_kind = NULL WHERE token = ?",
                    claim.token());
        }
    }

    /** Ends the work, unless more came in meanwhile. */
    public static void finish(Transaction tx, Claim claim) {
        if (tx.update(
                        "DELETE FROM work WHERE token = ? AND NOT again AND " + Transaction.IMPATIENT + " IS NOT NULL",
                        claim.token())
                == 0) {
            release(tx, claim, Wait.NONE);
        }
    }

    public static void release(Transaction tx, Claim claim, Wait wait) {
        Problem reason = wait.reason();
        int released = tx.update(
                """
                UPDATE work SET token = NULL, leased_until = NULL,
                    due_at = CASE WHEN ? THEN 'infinity' WHEN again THEN now() ELSE now() + ? * interval '1 ms' END,
                    failures = failures + ?, wait_kind = ?, wait_code = ?, wait_detail = ?, wait_for = ?
                WHERE token = ? AND\s""" + Transaction.IMPATIENT + " IS NOT NULL",
                wait.kind().needsOperator(),
                wait.time().toMillis(),
                wait.kind() == Wait.Kind.RETRY ? 1 : 0,
                wait.kind(),
                reason == null ? null : reason.code(),
                reason == null ? null : reason.detail(),
                wait.missing(),
                claim.token());
        if (released == 0) {
            throw new ClaimLost();
        }
    }

    /** Whether nothing more of a file can be posted now: each part has ended, or waits as planned. */
    public static boolean postingRests(Transaction tx, long fileId) {
        return tx.first("""
                        SELECT FROM work WHERE file_id = ? AND kind = 'POSTING'
                            AND NOT (token IS NULL AND due_at > now() AND wait_kind IS NOT DISTINCT FROM 'PLANNED') LIMIT 1""", row -> true, fileId).isEmpty();
    }

    /** Makes all that waits for a step or extension due now. */
    public static void wakeWaiting(Transaction tx) {
        wake(tx, "wait_for IS NOT NULL");
    }

    /** Makes the postings that a pause, an open circuit or the want of a clearing channel held up due now. */
    public static void wakePostings(Transaction tx) {
        wake(tx, "kind = 'POSTING' AND (wait_kind = 'BLOCKED' OR wait_code = '" + ErrorCode.FIN_008 + "')");
    }

    /** Makes a file's work due now, if it rests for that reason. */
    public static void wakeFile(Transaction tx, long fileId, ErrorCode reason) {
        wake(tx, "file_id = " + fileId + " AND wait_kind = 'BLOCKED' AND wait_code = '" + reason + "'");
    }

    private static void wake(Transaction tx, String condition) {
        tx.update(
                "UPDATE work SET due_at = now() WHERE (file_id, kind, part) IN (SELECT file_id, kind, part FROM work WHERE "
                        + condition + " AND token IS NULL AND due_at > now() FOR UPDATE SKIP LOCKED) AND "
                        + Transaction.IMPATIENT + " IS NOT NULL");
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

    /** Why a file is not moving; the wait that most needs an operator comes first. */
    public static Optional<Problem> waitOf(Transaction tx, long fileId) {
        return tx.first("""
                SELECT wait_code, CASE wait_kind WHEN 'DEAD_LETTER' THEN 'Dead letter: ' WHEN 'REVIEW' THEN 'For review: ' ELSE '' END
                    || wait_detail AS wait_detail
                FROM work WHERE file_id = ? AND wait_code IS NOT NULL
                ORDER BY due_at = 'infinity' DESC, wait_kind = 'PLANNED', failures DESC, kind, part LIMIT 1""", row -> requireNonNull(Transaction.problem(row, "wait")), fileId);
    }

    private static long[] tokens(Collection<Claim> claims) {
        return claims.stream().mapToLong(Claim::token).toArray();
    }
}
