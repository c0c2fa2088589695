package io.h2h.config;

import com.google.common.base.Ascii;
import io.h2h.host.operator.ConfigDrafts;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The table {@code config_change}. Each change is in the audit trail too. */
final class ChangeLog {
    private static final int MAX_SUMMARY_CHARS = 20_000;

    private ChangeLog() {}

    /** Waits until no other transaction is changing the configuration, on any node. */
    static void lock(Transaction tx) {
        tx.lock("h2h.config");
    }

    static Optional<UUID> newestStamp(Transaction tx) {
        return tx.first(
                "SELECT stamp FROM config_change ORDER BY id DESC LIMIT 1", row -> row.getObject(1, UUID.class));
    }

    /** Newest first. */
    static List<ConfigDrafts.Change> upTo(Transaction tx, long last, int limit) {
        return tx.list(
                """
                SELECT c.id, c.at, c.actor, c.changes, coalesce(d.drafted_by, '') AS drafted_by
                FROM config_change c LEFT JOIN config_draft d ON d.change_id = c.id WHERE c.id <= ? ORDER BY c.id DESC LIMIT ?""",
                row -> new ConfigDrafts.Change(
                        row.getLong("id"),
                        Transaction.instant(row, "at"),
                        row.getString("drafted_by"),
                        row.getString("actor"),
                        Transaction.texts(row, "changes")),
                last,
                limit);
    }

    static String document(Transaction tx, long id) {
        return tx.first("SELECT document FROM config_change WHERE id = ?", row -> row.getString(1), id)
                .orElseThrow(() -> new IllegalArgumentException("There is no change " + id + "."));
    }

    static void audit(Transaction tx, ThisNode node, String actor, String event, List<String> sentences) {
        String summary = Ascii.truncate(String.join(" ", sentences), MAX_SUMMARY_CHARS, "...");
        AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(node.action(actor, event, summary)));
    }

    /** Returns its number. */
    static long add(Transaction tx, ThisNode node, UUID stamp, String actor, List<String> changes, String document) {
        audit(tx, node, actor, "CONFIG_PUBLISHED", changes);
        return tx.first(
                        "INSERT INTO config_change (stamp, actor, changes, document) VALUES (?, ?, ?, ?) RETURNING id",
                        row -> row.getLong(1),
                        stamp,
                        actor,
                        Columns.array(changes),
                        document)
                .orElseThrow();
    }
}
