package io.h2h.store.posting;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import io.h2h.store.work.WorkQueue;
import java.util.Optional;

/** A database that was restored or failed over may have forgotten intents, and would then pay again. */
public final class DatabaseIdentity {
    private DatabaseIdentity() {}

    /** Why this database must not post yet, if it is not the one that was trusted. */
    public static Optional<Problem> doubt(Transaction tx, boolean synchronousStandby) {
        return tx.first(
                """
                SELECT t.system_id, t.timeline, c.system_id, c.timeline FROM trusted_database_identity t, current_database_identity c
                WHERE t.system_id <> c.system_id OR (t.timeline <> c.timeline AND NOT ?)""",
                row -> new Problem(
                        ErrorCode.FIN_010,
                        "The database was system " + row.getString(1) + ", timeline " + row.getString(2)
                                + ", and is now " + row.getString(3) + ", timeline " + row.getString(4) + "."),
                synchronousStandby);
    }

    /** For when an operator has reconciled the database with core banking. */
    public static void trustCurrent(Transaction tx) {
        tx.update(
                "UPDATE trusted_database_identity SET (system_id, timeline) = (SELECT * FROM current_database_identity)");
        WorkQueue.wakePostings(tx);
    }
}
