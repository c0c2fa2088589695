package io.h2h.config;

import io.h2h.store.Transaction;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The table {@code config_change}. */
final class ChangeLog {
    private ChangeLog() {}

    /** Waits until no other transaction is changing the configuration, on any node. */
    static void lock(Transaction tx) {
        tx.lock("h2h.config");
    }

    static Optional<UUID> newestStamp(Transaction tx) {
        return tx.first(
                "SELECT stamp FROM config_change ORDER BY id DESC LIMIT 1", row -> row.getObject(1, UUID.class));
    }

    static void add(Transaction tx, UUID stamp, String actor, List<String> changes, String document) {
        tx.update(
                "INSERT INTO config_change (stamp, actor, changes, document) VALUES (?, ?, ?, ?)",
                stamp,
                actor,
                Columns.array(changes),
                document);
    }
}
