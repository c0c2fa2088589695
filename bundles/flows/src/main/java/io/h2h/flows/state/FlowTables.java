package io.h2h.flows.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.h2h.host.operator.FileState;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import java.util.List;

/** The life of the flows' tables. */
public final class FlowTables {
    private static final int ROWS_PER_SWEEP = 50_000;

    private FlowTables() {}

    public static Database migrated(Database database) {
        database.migrate("flows", FlowTables.class, "V1__flows.sql");
        return database;
    }

    /** Removes what has expired, and what only files that are past screening needed. */
    public static void sweep(Transaction tx) {
        for (long fileId :
                tx.list("SELECT DISTINCT file_id FROM flow_record WHERE file_id > 0", row -> row.getLong(1))) {
            if (FileTable.find(tx, fileId)
                    .filter(file -> file.state() == FileState.SCREENING)
                    .isEmpty()) {
                Records.forget(tx, fileId);
                tx.update("UPDATE flow_member SET file_id = NULL WHERE file_id = ?", fileId);
            }
        }
        tx.update("""
                DELETE FROM flow_group g WHERE outcome IS NOT NULL
                AND NOT EXISTS (SELECT FROM flow_member WHERE group_id = g.id AND file_id IS NOT NULL)""");
        for (String table : List.of("flow_key", "flow_claim")) {
            tx.update(
                    "DELETE FROM " + table + " WHERE expires_at < now() AND ctid IN (SELECT ctid FROM " + table
                            + " WHERE expires_at < now() LIMIT ?)",
                    ROWS_PER_SWEEP);
        }
    }

    public static String hash(String key) {
        return Hashing.sha256().hashString(key, UTF_8).toString();
    }
}
