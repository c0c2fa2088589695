package io.h2h.config;

import com.google.common.base.Ascii;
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

    static void add(Transaction tx, ThisNode node, UUID stamp, String actor, List<String> changes, String document) {
        tx.update(
                "INSERT INTO config_change (stamp, actor, changes, document) VALUES (?, ?, ?, ?)",
                stamp,
                actor,
                Columns.array(changes),
                document);
        String summary = Ascii.truncate(String.join(" ", changes), MAX_SUMMARY_CHARS, "...");
        AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(node.action(actor, "CONFIG_PUBLISHED", summary)));
    }
}
