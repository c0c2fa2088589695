package io.h2h.search;

import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PackedPayments;
import io.h2h.store.payment.StoredPayment;
import java.time.Duration;
import java.util.List;

/** Gives groups their filters, a small batch to a transaction, on one node at a time. */
final class Indexer {

    /** How long a file waits for a moment in which no payments are being taken in or posted. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final int FILES_PER_BATCH = 200;
    private static final int GROUPS_PER_BATCH = 400;
    private static final int PAYMENTS_PER_BATCH = 20_000;

    /** Screening may still amend payments, so a file waits until it is past that. The row lock keeps the purge off. */
    private static final String DUE = """
            SELECT b.file_id FROM search_backlog b JOIN payment_file f ON f.id = b.file_id
            WHERE b.next_position IS NOT NULL AND f.state NOT IN ('RECEIVED', 'SCREENING')
                AND (f.received_at < now() - ? * interval '1 s'
                    OR NOT EXISTS (SELECT FROM work WHERE kind <> 'REPORTS' AND leased_until > now()))
            ORDER BY b.file_id LIMIT ? FOR KEY SHARE OF f SKIP LOCKED""";

    private static final String NEXT_GROUPS = """
            SELECT n.*, (SELECT payments FROM payment_group WHERE file_id = n.file_id AND first_position = n.first_position),
                (SELECT received_at FROM payment_file WHERE id = n.file_id)
            FROM (SELECT s.file_id, s.first_position, length(s.states) AS size,
                    sum(length(s.states)) OVER (ORDER BY s.file_id, s.first_position) AS through
                FROM search_backlog b, LATERAL (
                    SELECT * FROM group_state WHERE file_id = b.file_id AND first_position >= b.next_position
                    ORDER BY first_position LIMIT ?) s
                WHERE b.file_id = ANY (?) ORDER BY 1, 2 LIMIT ?) n
            WHERE through - size < ?""";

    private static final String STORE = """
            INSERT INTO search_filter SELECT * FROM unnest(?::bigint[], ?::integer[], ?::integer[], ?::text[]::varbit[])""";

    private static final String ADVANCE = """
            UPDATE search_backlog b SET next_position = (
                SELECT min(first_position) FROM group_state WHERE file_id = b.file_id AND first_position > coalesce(
                    (SELECT max(first_position) FROM search_filter WHERE file_id = b.file_id), -1))
            WHERE file_id = ANY (?)""";

    private record Indexed(long fileId, int first, GroupFilter filter) {}

    private final Database database;

    Indexer(Database database) {
        this.database = database;
    }

    /** Until nothing is due, or the thread is interrupted. */
    void catchUp() {
        boolean more = database.apart(tx -> tx.first("SELECT FROM search_backlog LIMIT 1", row -> true))
                .isPresent();
        while (more && !Thread.currentThread().isInterrupted()) {
            more = database.call(Indexer::batch);
        }
    }

    private static boolean batch(Transaction tx) {
        tx.beImpatient();
        // What a crash loses is still in the backlog.
        tx.later("SET LOCAL synchronous_commit = off");
        if (!tx.first("SELECT pg_try_advisory_xact_lock(hashtextextended('search', 0))", row -> row.getBoolean(1))
                .orElseThrow()) {
            return false;
        }
        Object files = tx.list(DUE, row -> row.getLong(1), PATIENCE.toSeconds(), FILES_PER_BATCH)
                .toArray(Long[]::new);
        boolean indexed = ((Long[]) files).length > 0;
        if (indexed) {
            index(tx, files);
        }
        return DayTables.countFinished(tx) || indexed;
    }

    private static void index(Transaction tx, Object files) {
        DayTables.Amounts amounts = new DayTables.Amounts();
        List<Indexed> groups = tx.list(
                NEXT_GROUPS,
                row -> {
                    List<StoredPayment> payments = PackedPayments.unpack(row.getBytes("payments"));
                    amounts.add(Transaction.instant(row, "received_at"), payments);
                    return new Indexed(row.getLong("file_id"), row.getInt("first_position"), GroupFilter.of(payments));
                },
                GROUPS_PER_BATCH,
                files,
                GROUPS_PER_BATCH,
                PAYMENTS_PER_BATCH);
        tx.later(
                STORE,
                groups.stream().mapToLong(Indexed::fileId).toArray(),
                groups.stream().mapToInt(Indexed::first).toArray(),
                groups.stream().mapToInt(group -> group.filter().blocks()).toArray(),
                groups.stream().map(group -> group.filter().literal()).toArray(String[]::new));
        tx.later(ADVANCE, files);
        amounts.store(tx);
    }
}
