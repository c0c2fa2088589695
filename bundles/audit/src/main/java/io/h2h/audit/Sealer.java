package io.h2h.audit;

import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.util.List;
import java.util.Map;

/**
 * Adds waiting records to the chain. Nodes may all try: only one can add the link with the next number, and the others
 * have then changed nothing. One that freezes before its commit loses its transaction after five seconds.
 */
final class Sealer {
    static final int RECORDS_PER_LINK = 500;

    private final Database database;

    Sealer(Database database) {
        this.database = database;
    }

    /** Returns when it has caught up. */
    void seal() {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            more = database.call(Sealer::addLink);
        }
    }

    /** Returns whether more may be waiting. */
    static boolean addLink(Transaction tx) {
        // The head first: if the queue is then read after another node's link, this one's number is taken.
        Head head = Head.of(tx);
        List<Map.Entry<Long, Seal>> waiting = tx.list(
                "SELECT r.*," + RecordKey.DIGEST + "AS digest FROM audit_unsealed r ORDER BY place LIMIT ?",
                row -> Map.entry(row.getLong("place"), Seal.read(row)),
                RECORDS_PER_LINK);
        if (waiting.isEmpty()) {
            return false;
        }
        List<Seal> seals = waiting.stream().map(Map.Entry::getValue).toList();
        List<RecordKey> keys = seals.stream().map(Seal::key).toList();
        Head next = head.next(seals);
        tx.beImpatient();
        int sealed = tx.update(
                """
                WITH link AS (
                    INSERT INTO audit_link VALUES (?, ?, ?::text[]::audit_source[], ?, ?, ?,
                        ARRAY(SELECT decode(digest, 'hex') FROM unnest(?::text[]) digest))
                    ON CONFLICT DO NOTHING RETURNING number)
                DELETE FROM audit_unsealed WHERE place = ANY (?) AND EXISTS (SELECT FROM link)""",
                next.number(),
                next.hash(),
                keys.stream().map(RecordKey::source).toArray(String[]::new),
                keys.stream().mapToLong(RecordKey::fileId).toArray(),
                keys.stream().mapToInt(RecordKey::first).toArray(),
                keys.stream().mapToLong(RecordKey::id).toArray(),
                seals.stream().map(Seal::digest).toArray(String[]::new),
                waiting.stream().mapToLong(Map.Entry::getKey).toArray());
        return sealed == 0 || sealed == RECORDS_PER_LINK;
    }
}
