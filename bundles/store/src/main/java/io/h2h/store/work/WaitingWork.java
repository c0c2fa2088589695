package io.h2h.store.work;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Operators' hold on work that no node has claimed. */
public final class WaitingWork {
    private static final String STUCK = " token IS NULL AND wait_kind IN ('REVIEW', 'DEAD_LETTER') ";

    /** A file's work of one kind that waits for an operator. */
    public record Stuck(long fileId, WorkKind work, Wait.Kind kind, int failures, Problem reason) {}

    private WaitingWork() {}

    /** Oldest file first. */
    public static List<Stuck> stuck(Transaction tx, int limit) {
        return tx.list(
                "SELECT DISTINCT ON (file_id, kind) * FROM work WHERE" + STUCK + "ORDER BY file_id, kind, part LIMIT ?",
                row -> new Stuck(
                        row.getLong("file_id"),
                        WorkKind.valueOf(row.getString("kind")),
                        Wait.Kind.valueOf(row.getString("wait_kind")),
                        row.getInt("failures"),
                        requireNonNull(Transaction.problem(row, "wait"))),
                limit);
    }

    /** Makes a file's waiting work due, and forgets its failures. False if none waits. */
    public static boolean retry(Transaction tx, long fileId) {
        return tx.update("""
                UPDATE work SET due_at = now(), failures = 0, wait_kind = NULL, wait_code = NULL, wait_detail = NULL, wait_for = NULL
                WHERE file_id = ? AND token IS NULL AND wait_code IS NOT NULL""", fileId) > 0;
    }

    /** The kinds of a file's work that wait for an operator. No node can claim it until the transaction ends. */
    public static Set<WorkKind> lockStuck(Transaction tx, long fileId) {
        Set<WorkKind> kinds = EnumSet.noneOf(WorkKind.class);
        kinds.addAll(tx.list(
                "SELECT kind FROM work WHERE file_id = ? AND" + STUCK + "ORDER BY kind, part FOR NO KEY UPDATE",
                row -> WorkKind.valueOf(row.getString(1)),
                fileId));
        return kinds;
    }

    public static void dropStuck(Transaction tx, long fileId, WorkKind kind) {
        tx.update("DELETE FROM work WHERE file_id = ? AND kind = ? AND" + STUCK, fileId, kind);
    }
}
