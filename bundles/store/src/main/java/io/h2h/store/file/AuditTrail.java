package io.h2h.store.file;

import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What happened to each file, written in the same transaction as the fact. An event whose name has a channel is published too. */
public final class AuditTrail {
    /** Stands for the file of an event that is about none, such as an upgrade. */
    public static final long NO_FILE = 0;

    /** A late answer of core banking that contradicts what is stored. */
    public static final String OUTCOME_CONFLICT = "OUTCOME_CONFLICT";

    private AuditTrail() {}

    public static void add(Transaction tx, long fileId, List<Trace.Event> events) {
        if (events.isEmpty()) {
            return;
        }
        tx.later(
                """
                WITH added AS (
                    INSERT INTO audit_event (file_id, at, node, event, step, bundle, detail)
                    SELECT ?, * FROM unnest(?::timestamptz[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[])
                    RETURNING file_id, id, event)
                INSERT INTO event_outbox (channel, event_code, file_id, audit_id)
                SELECT d.channel, d.event_code, a.file_id, a.id FROM added a JOIN event_channel_def d ON d.event_code = CASE
                    WHEN a.event IN ('FILE_REJECTED', 'FILE_DUPLICATE') THEN 'FILE_COMPLETED' ELSE a.event END
                ORDER BY a.id""",
                fileId,
                Transaction.column(events, event -> event.at().toString()),
                Transaction.column(events, Trace.Event::node),
                Transaction.column(events, Trace.Event::event),
                Transaction.column(events, Trace.Event::step),
                Transaction.column(events, Trace.Event::bundle),
                Transaction.column(events, Trace.Event::detail));
    }

    public static List<Trace.Event> of(Transaction tx, long fileId) {
        return tx.list("SELECT * FROM audit_event WHERE file_id = ? ORDER BY at, id", AuditTrail::read, fileId);
    }

    /** From the columns of {@code audit_event}. */
    public static Trace.Event read(ResultSet row) throws SQLException {
        return new Trace.Event(
                Transaction.instant(row, "at"),
                row.getString("node"),
                row.getString("event"),
                row.getString("step"),
                row.getString("bundle"),
                row.getString("detail"));
    }

    /** The first contradiction between core banking and what is stored of a file. */
    public static Optional<String> conflictOf(Transaction tx, long fileId) {
        return tx.first(
                "SELECT detail FROM audit_event WHERE file_id = ? AND event = ? ORDER BY id LIMIT 1",
                row -> row.getString(1),
                fileId,
                OUTCOME_CONFLICT);
    }
}
