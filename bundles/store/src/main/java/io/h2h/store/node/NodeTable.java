package io.h2h.store.node;

import io.h2h.store.Transaction;
import io.h2h.store.work.WorkQueue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code node} table. It is for people and for settling doubts; claims rest on their leases alone. */
public final class NodeTable {
    /**
     * One start of a gateway process.
     *
     * @param beating whether it was heard from within a lease
     * @param deadAt when it was confirmed to have ended
     */
    public record Node(
            String id,
            Instant startedAt,
            Instant seenAt,
            boolean beating,
            @Nullable Instant deadAt) {}

    private NodeTable() {}

    /** A node that is heard from was not dead after all. */
    public static void beat(Transaction tx, String id) {
        tx.update(
                "INSERT INTO node (id, store_format) VALUES (?, 2) ON CONFLICT (id) DO UPDATE SET seen_at = now(), dead_at = NULL WHERE "
                        + Transaction.IMPATIENT + " IS NOT NULL",
                id);
    }

    /** False if there is no such node. */
    public static boolean confirmDead(Transaction tx, String id) {
        return tx.update("UPDATE node SET dead_at = coalesce(dead_at, now()) WHERE id = ?", id) > 0;
    }

    /** Newest first. */
    public static List<Node> all(Transaction tx) {
        return tx.list(
                "SELECT *, seen_at > now() - ? * interval '1 ms' AS beating FROM node ORDER BY started_at DESC",
                row -> new Node(
                        row.getString("id"),
                        Transaction.instant(row, "started_at"),
                        Transaction.instant(row, "seen_at"),
                        row.getBoolean("beating") && row.getObject("dead_at") == null,
                        row.getObject("dead_at") == null ? null : Transaction.instant(row, "dead_at")),
                WorkQueue.LEASE.toMillis());
    }
}
