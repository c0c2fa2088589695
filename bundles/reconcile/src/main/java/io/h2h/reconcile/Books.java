package io.h2h.reconcile;

import com.google.common.base.Suppliers;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What this bundle's parts share: the database with its tables, and the audit trail. */
final class Books {
    private final Supplier<Database> database;
    private final ThisNode node;

    Books(Database database, ThisNode node) {
        // At first use, so that neither a migration nor a database that is down delays the start.
        this.database = Suppliers.memoize(() -> {
            database.migrate("reconcile", Books.class, "V1__notices.sql");
            return database;
        });
        this.node = node;
    }

    Database database() {
        return database.get();
    }

    String nodeId() {
        return node.id();
    }

    /** With no actor, it is the gateway's own doing. */
    void audit(Transaction tx, long fileId, @Nullable String actor, String event, String detail) {
        AuditTrail.add(
                tx, fileId, List.of(actor == null ? node.event(event, detail) : node.action(actor, event, detail)));
    }
}
