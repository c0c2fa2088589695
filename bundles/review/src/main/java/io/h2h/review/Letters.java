package io.h2h.review;

import io.h2h.host.operator.ReviewQueue.Depth;
import io.h2h.host.operator.ReviewQueue.Item;
import io.h2h.host.operator.ReviewQueue.Kind;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Dead letters as items of the queue: one for each file, about its earliest work that is stuck. */
final class Letters {
    private static final String STUCK = """
             FROM work w JOIN payment_file f ON f.id = w.file_id
            WHERE w.token IS NULL AND w.wait_kind IN ('REVIEW', 'DEAD_LETTER')
            """;

    private Letters() {}

    static List<Item> between(Transaction tx, long firstFile, long lastFile, @Nullable String partnerId, int limit) {
        // Each retry or discard ends a case, so their number tells one failure of a file from the next.
        return tx.list("""
                SELECT l.*, (SELECT max(p.id) FROM proposal p JOIN proposed_letter pl ON pl.proposal_id = p.id
                             WHERE p.state = 'OPEN' AND pl.file_id = l.file_id AND pl.occurrence = l.occurrence) AS proposal
                FROM (SELECT s.*, s.kind || (SELECT count(*) FROM audit_event a WHERE a.file_id = s.file_id
                                             AND a.event IN ('FILE_RETRIED', 'FILE_DISCARDED')) AS occurrence
                      FROM (SELECT DISTINCT ON (w.file_id) w.file_id, w.kind, w.wait_code, w.wait_detail,
                                   f.name, f.partner_id, f.received_at""" + STUCK + """
                            AND w.file_id BETWEEN ? AND ? AND f.partner_id = coalesce(?::text, f.partner_id)
                            ORDER BY w.file_id, w.kind, w.part LIMIT ?) s) l
                ORDER BY file_id""", Letters::read, firstFile, lastFile, partnerId, limit);
    }

    static Optional<Item> of(Transaction tx, long fileId) {
        return between(tx, fileId, fileId, null, 1).stream().findFirst();
    }

    static Depth depth(Transaction tx) {
        return tx.first(
                        "SELECT count(DISTINCT f.id) AS waiting, min(f.received_at) AS oldest" + STUCK,
                        row -> StoredQueue.depth(Kind.DEAD_LETTER, row))
                .orElseThrow();
    }

    private static Item read(ResultSet row) throws SQLException {
        String id = FileIds.text(row.getLong("file_id"));
        return new Item(
                Kind.DEAD_LETTER,
                id,
                new CaseId(id, row.getString("occurrence")).toString(),
                id,
                row.getString("name"),
                row.getString("partner_id"),
                Transaction.instant(row, "received_at"),
                "",
                "",
                null,
                "",
                row.getString("wait_code") + " " + row.getString("wait_detail"),
                row.getObject("proposal", Long.class));
    }
}
