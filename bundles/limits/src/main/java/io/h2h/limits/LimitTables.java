package io.h2h.limits;

import com.google.common.base.Suppliers;
import io.h2h.store.Database;
import java.util.function.Supplier;

/** This bundle's tables. */
final class LimitTables {
    private LimitTables() {}

    /** Migrates at first use, and again if that fails, so that a node with no limits pays nothing. */
    static Supplier<Database> in(Database database) {
        return Suppliers.memoize(() -> {
            database.migrate("limits", LimitTables.class, "V1__limits.sql");
            return database;
        });
    }
}
