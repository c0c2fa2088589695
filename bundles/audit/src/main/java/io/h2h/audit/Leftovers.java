package io.h2h.audit;

import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.util.List;

/** The bytes, payments and keys of purged files. Any node may remove them, at any time, and stop anywhere. */
final class Leftovers {
    private static final int PAYMENTS_PER_TRANSACTION = 50_000;
    private static final int GROUPS_PER_TRANSACTION = 200;
    private static final int CONTENTS_PER_TRANSACTION = 100;
    private static final int CHUNKS_PER_TRANSACTION = 200;

    private final Database database;

    private record Group(long fileId, int first) {}

    Leftovers(Database database) {
        this.database = database;
    }

    /** Notes what these files will leave behind. */
    static void list(Transaction tx, long[] fileIds) {
        tx.update("""
                INSERT INTO purged_group SELECT f.id, s.first_position, f.partner_id, length(s.states)
                FROM payment_file f JOIN group_state s ON s.file_id = f.id WHERE f.id = ANY (?)""", fileIds);
        tx.update("""
                INSERT INTO purged_content (content_id) SELECT content_id FROM payment_file WHERE id = ANY (?)
                UNION SELECT content_id FROM report WHERE file_id = ANY (?) AND content_id IS NOT NULL""", fileIds, fileIds);
    }

    /** Returns false if it was interrupted. */
    boolean remove() {
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            more = database.call(Leftovers::removeSomeContent);
        }
        more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            more = database.call(Leftovers::removeSomeGroups);
        }
        return !more;
    }

    private static boolean removeSomeContent(Transaction tx) {
        tx.beImpatient();
        tx.lock("purge/content");
        Object places = tx.list(
                        "SELECT place FROM purged_content ORDER BY place LIMIT ?",
                        row -> row.getLong(1),
                        CONTENTS_PER_TRANSACTION)
                .toArray(Long[]::new);
        // Content that has another user is listed again when that one is purged.
        int chunks = tx.update("""
                DELETE FROM content_chunk WHERE ctid = ANY (ARRAY(
                    SELECT c.ctid FROM purged_content p JOIN content_chunk c USING (content_id)
                    WHERE p.place = ANY (?) AND NOT EXISTS (SELECT FROM payment_file WHERE content_id = p.content_id)
                        AND NOT EXISTS (SELECT FROM report WHERE content_id = p.content_id)
                    LIMIT ?))""", places, CHUNKS_PER_TRANSACTION);
        return chunks > 0 || tx.update("DELETE FROM purged_content WHERE place = ANY (?)", places) > 0;
    }

    private static boolean removeSomeGroups(Transaction tx) {
        tx.beImpatient();
        tx.lock("purge/groups");
        List<Group> groups = tx.list(
                """
                SELECT * FROM (SELECT *, sum(size) OVER (ORDER BY file_id, first_position) - size AS before
                    FROM purged_group ORDER BY file_id, first_position LIMIT ?) next WHERE before < ?""",
                row -> new Group(row.getLong("file_id"), row.getInt("first_position")),
                GROUPS_PER_TRANSACTION,
                PAYMENTS_PER_TRANSACTION);
        long[] files = groups.stream().mapToLong(Group::fileId).toArray();
        tx.update("DELETE FROM key_run WHERE file_id = ANY (?)", files);
        for (String table : List.of("purged_group", "payment_group", "group_state", "payment_journal")) {
            tx.update(
                    "DELETE FROM " + table + " WHERE (file_id, first_position) IN (SELECT * FROM unnest(?, ?))",
                    files,
                    groups.stream().mapToInt(Group::first).toArray());
        }
        return !groups.isEmpty();
    }
}
