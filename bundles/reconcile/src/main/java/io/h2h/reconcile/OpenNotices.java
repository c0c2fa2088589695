package io.h2h.reconcile;

import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code open_notice} table. */
final class OpenNotices {
    /** The entry of the notices that wait for their payments' outcomes. */
    static final long WAITING = 0;

    static final int PAGE = 5000;

    /** A notice, and its row. */
    record Kept(long id, Notice notice) {}

    private OpenNotices() {}

    static void add(Transaction tx, long entry, List<Notice> notices) {
        if (notices.isEmpty()) {
            return;
        }
        tx.update(
                """
                INSERT INTO open_notice (entry, file_id, position, amount, currency, reason, refund, words)
                SELECT ?, * FROM unnest(?::bigint[], ?::integer[], ?::numeric[], ?::text[], ?::text[], ?::text[], ?::text[])
                ON CONFLICT DO NOTHING""",
                entry,
                notices.stream().mapToLong(notice -> notice.payment().fileId()).toArray(),
                notices.stream().mapToInt(notice -> notice.payment().position()).toArray(),
                Transaction.column(notices, notice -> notice.amount().toPlainString()),
                Transaction.column(notices, Notice::currency),
                Transaction.column(notices, Notice::reason),
                Transaction.column(notices, Notice::refund),
                Transaction.column(notices, Notice::words));
    }

    /** The next of an entry's notices, in the order of their payments. */
    static List<Kept> of(Transaction tx, long entry, @Nullable Kept after, int limit) {
        return tx.list(
                "SELECT * FROM open_notice WHERE entry = ? AND (file_id, position, id) > (?, ?, ?) ORDER BY file_id, position, id LIMIT ?",
                OpenNotices::read,
                entry,
                after == null ? -1 : after.notice().payment().fileId(),
                after == null ? 0 : after.notice().payment().position(),
                after == null ? 0 : after.id(),
                limit);
    }

    /** Waiting notices whose payments are no longer being sent or in doubt. */
    static List<Kept> ripe(Transaction tx) {
        return tx.list("""
                SELECT n.* FROM open_notice n LEFT JOIN LATERAL (
                    SELECT chr(get_byte(states, n.position - first_position)) AS state FROM group_state
                    WHERE file_id = n.file_id AND first_position <= n.position AND n.position < first_position + length(states)
                    ORDER BY first_position DESC LIMIT 1) g ON true
                WHERE n.entry = 0 AND coalesce(g.state, '') NOT IN ('S', 'D') ORDER BY n.file_id, n.position, n.id LIMIT ?""", OpenNotices::read, PAGE);
    }

    static void removeWaiting(Transaction tx, List<Kept> notices) {
        tx.update(
                "DELETE FROM open_notice WHERE entry = 0 AND id = ANY (?)",
                notices.stream().mapToLong(Kept::id).toArray());
    }

    static void removeEntry(Transaction tx, long entry) {
        tx.update("DELETE FROM open_notice WHERE entry = ?", entry);
    }

    private static Kept read(ResultSet row) throws SQLException {
        return new Kept(
                row.getLong("id"),
                new Notice(
                        new PaymentId(row.getLong("file_id"), row.getInt("position")),
                        row.getBigDecimal("amount"),
                        row.getString("currency"),
                        row.getString("reason"),
                        row.getString("refund"),
                        row.getString("words"),
                        row.getLong("entry") == WAITING ? Transaction.instant(row, "kept_at") : null));
    }
}
