package io.h2h.store.key;

import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This node's copy of the committed keys of one partner and period. Its table is read under this object's monitor. */
final class KnownKeys {
    /** A node has thousands of these. */
    private static final int HEAP_LONGS = 512;

    private static final int RUNS_PER_QUERY = 64;

    private record Row(long id, KeyTable.Run run) {}

    private final String partnerId;
    private final int period;
    private KeyTable table;
    private long lastId;
    private long lastFileId;
    private volatile @Nullable Long addedToAtNanos;

    KnownKeys(String partnerId, int period) {
        this.partnerId = partnerId;
        this.period = period;
        this.table = new KeyTable(period, HEAP_LONGS);
    }

    /** Says that a file of this node has committed keys. */
    void fallBehind() {
        addedToAtNanos = System.nanoTime();
    }

    boolean hasBeenBehindFor(Duration time) {
        Long since = addedToAtNanos;
        return since != null && System.nanoTime() - since > time.toNanos();
    }

    /** Reads what has been committed since the last call. The table is a new one if the old could not be trusted. */
    synchronized KeyTable catchUp(Transaction tx) {
        addedToAtNanos = null;
        List<Row> rows;
        do {
            rows = tx.list(
                    """
                    SELECT id, file_id, base_position, CASE WHEN id > ? THEN keys ELSE '' END FROM key_run
                    WHERE partner_id = ? AND period = ? AND id >= ? ORDER BY id LIMIT\s""" + RUNS_PER_QUERY,
                    row -> new Row(row.getLong(1), new KeyTable.Run(row.getLong(2), row.getInt(3), row.getBytes(4))),
                    lastId,
                    partnerId,
                    period,
                    lastId);
            if (lastId != 0 && (rows.isEmpty() || !isLast(rows.get(0)))) {
                // A purge, or a restore, after which ids that this copy has passed are given out again.
                table = new KeyTable(period, HEAP_LONGS);
                lastId = 0;
                return catchUp(tx);
            }
            for (Row row : rows) {
                if (row.id() > lastId) {
                    table.add(row.run());
                    lastId = row.id();
                    lastFileId = row.run().fileId();
                }
            }
        } while (rows.size() == RUNS_PER_QUERY);
        return table;
    }

    private boolean isLast(Row row) {
        return row.id() == lastId && row.run().fileId() == lastFileId;
    }
}
