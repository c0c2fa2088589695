package io.h2h.events;

import io.h2h.store.Transaction;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.Outbox;
import io.h2h.store.file.AuditTrail;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;

/** The reading side of {@code event_outbox}. Writers only insert, so nothing here can make them wait. */
final class OutboxTable {
    static final String HAS_NO_CHANNEL =
            " NOT EXISTS (SELECT FROM event_channel_def d WHERE d.channel = o.channel AND d.event_code = o.event_code) ";

    private static final int MAX_SWEPT_ROWS = 50_000;

    private OutboxTable() {}

    /** Always from the start, since a row with a lower id may have been committed late. */
    static List<OutboxRow> oldest(Transaction tx, EventChannel channel, int limit) {
        return tx.list("""
                SELECT o.id, o.event_code, coalesce(a.at, o.at) AS at, o.file_id, f.partner_id, f.correlation_id, o.first_position,
                    CASE WHEN o.clearing OR g.file_id IS NOT NULL THEN o.payments ELSE '' END AS payments,
                    o.clearing, o.audit_id, a.node, a.event, a.step, a.bundle, a.detail
                FROM (SELECT * FROM event_outbox WHERE channel = ? AND event_code = ANY (?) ORDER BY id LIMIT ?) o
                LEFT JOIN payment_file f ON f.id = o.file_id
                LEFT JOIN group_state g ON g.file_id = o.file_id AND g.first_position = o.first_position
                LEFT JOIN audit_event a ON a.file_id = o.file_id AND a.id = o.audit_id
                ORDER BY o.id""", OutboxTable::read, channel.name(), channel.codes().toArray(String[]::new), limit);
    }

    static void delete(Transaction tx, String channel, List<OutboxRow> delivered) {
        tx.update(
                "DELETE FROM event_outbox WHERE channel = ? AND id = ANY (?) AND " + Transaction.IMPATIENT
                        + " IS NOT NULL",
                channel,
                delivered.stream().mapToLong(OutboxRow::id).toArray());
    }

    /**
     * Drops the rows that have no channel. Instructions to clearing move to the clearing channel instead, and
     * stay while there is none. It is one statement, so that it sees one configuration.
     */
    static void sweep(Transaction tx) {
        tx.update(
                """
                WITH heirs AS (SELECT channel FROM event_channel_def WHERE event_code = ? AND channel = ?),
                swept AS (
                    DELETE FROM event_outbox WHERE (channel, id) IN (
                        SELECT channel, id FROM event_outbox o WHERE""" + HAS_NO_CHANNEL + """
                        AND (NOT clearing OR EXISTS (SELECT FROM heirs)) ORDER BY id LIMIT ? FOR UPDATE SKIP LOCKED)
                    RETURNING *,""" + Transaction.IMPATIENT + """
                )
                INSERT INTO event_outbox (channel, id, event_code, file_id, at, first_position, payments, clearing)
                OVERRIDING SYSTEM VALUE
                SELECT h.channel, s.id, s.event_code, s.file_id, s.at, s.first_position, s.payments, true
                FROM swept s, heirs h WHERE s.clearing ON CONFLICT DO NOTHING""",
                Outbox.PAYMENT_POSTED,
                Outbox.CLEARING,
                MAX_SWEPT_ROWS);
    }

    private static OutboxRow read(ResultSet row) throws SQLException {
        return new OutboxRow(
                row.getLong("id"),
                row.getString("event_code"),
                Transaction.instant(row, "at"),
                row.getLong("file_id"),
                row.getString("partner_id"),
                row.getString("correlation_id"),
                row.getInt("first_position"),
                BitSet.valueOf(row.getBytes("payments")),
                row.getBoolean("clearing"),
                row.getString("event") == null ? null : audited(row));
    }

    private static OutboxRow.Audited audited(ResultSet row) throws SQLException {
        return new OutboxRow.Audited(row.getLong("audit_id"), AuditTrail.read(row));
    }
}
