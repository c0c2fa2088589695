package io.h2h.audit;

import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import java.time.Instant;
import java.util.List;

/** The events that belong to no file, such as a change of configuration or of a bundle. */
final class GatewayEvents {
    private GatewayEvents() {}

    static List<Trace.Event> newest(Transaction tx, Instant since, int limit) {
        return tx.list(
                """
                SELECT * FROM (
                    SELECT id, at, node, event, step, bundle, detail FROM audit_event
                    WHERE file_id = ? AND at >= ? ORDER BY at DESC, id DESC LIMIT ?) newest
                ORDER BY at, id""",
                row -> new Trace.Event(
                        Transaction.instant(row, "at"),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7)),
                AuditTrail.NO_FILE,
                since,
                limit);
    }
}
