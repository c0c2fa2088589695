package io.h2h.websocket;

import io.h2h.host.operator.FileState;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Each partner's stream of entries. Writers only add rows and wait for no one. Any node then numbers the rows that it
 * can see, under the stream's lock: numbers have no holes, and an open transaction's rows simply get later ones.
 */
final class Streams {
    static final int KEPT_DAYS = 7;

    private static final String KEPT = "interval '" + KEPT_DAYS + " days'";
    private static final int NUMBERED_AT_ONCE = 10_000;
    private static final int READ_AT_ONCE = 200;

    private final Database database;
    private boolean migrated;

    Streams(Database database) {
        this.database = database;
    }

    /** Starts or renews a partner's stream, and returns its end. */
    EventId open(String partnerId) {
        migrateOnce();
        database.run(tx -> {
            tx.update("INSERT INTO push_stream VALUES (?) ON CONFLICT DO NOTHING", partnerId);
            if (lockAndEmptyIfLapsed(tx, partnerId)) {
                tx.update("INSERT INTO push_entry (partner_id) VALUES (?)", partnerId);
            }
            tx.update("UPDATE push_stream SET keep_until = now() + " + KEPT + " WHERE partner_id = ?", partnerId);
        });
        numberAll(partnerId);
        return database.call(tx -> tx.first(
                        "SELECT e.* FROM push_stream s JOIN push_entry e USING (partner_id) WHERE partner_id = ? AND seq = last_seq",
                        Streams::entry,
                        partnerId))
                .orElseThrow()
                .after(EventId.ALL);
    }

    /** Numbers what is new, and returns each stream's last number. */
    Map<String, Long> advance(Collection<String> partnerIds) {
        record Head(String partnerId, long seq, boolean news) {}
        List<Head> heads = database.call(
                tx -> tx.list("""
                SELECT partner_id, last_seq, (
                    SELECT true FROM push_entry WHERE partner_id = s.partner_id AND seq IS NULL ORDER BY seq, id LIMIT 1)
                FROM push_stream s WHERE partner_id = ANY (?)""", row -> new Head(row.getString(1), row.getLong(2), row.getBoolean(3)), (Object)
                        partnerIds.toArray(String[]::new)));
        Map<String, Long> last = new HashMap<>();
        for (Head head : heads) {
            last.put(head.partnerId(), head.news() ? number(head.partnerId()).last() : head.seq());
        }
        return last;
    }

    /** The entry that an id lies in, and some that follow. Empty if this stream has no such entry, or has it no more. */
    static List<Entry> from(Transaction tx, String partnerId, EventId id) {
        List<Entry> entries = tx.list(
                "SELECT * FROM push_entry WHERE partner_id = ? AND seq >= ? ORDER BY seq LIMIT ?",
                Streams::entry,
                partnerId,
                id.seq(),
                READ_AT_ONCE);
        return !entries.isEmpty() && entries.get(0).after(id.given()).equals(id) ? entries : List.of();
    }

    /** Renews the streams of those who listen, and deletes what is too old. */
    void tidy(Collection<String> listening) {
        boolean inUse = database.call(tx -> tx.first("SELECT WHERE to_regclass('push_stream') IS NOT NULL", row -> true)
                .isPresent());
        if (!inUse) {
            return;
        }
        database.run(tx -> tx.update(
                "UPDATE push_stream SET keep_until = now() + " + KEPT
                        + " WHERE partner_id = ANY (?) AND keep_until > now()",
                (Object) listening.toArray(String[]::new)));
        for (String partnerId :
                database.call(tx -> tx.list("SELECT partner_id FROM push_stream", row -> row.getString(1)))) {
            if (!database.call(tx -> lockAndEmptyIfLapsed(tx, partnerId))) {
                numberAll(partnerId);
                database.run(tx -> trim(tx, partnerId));
            }
        }
    }

    /** Put off until a partner first listens, so that a gateway where none does has no triggers. */
    private synchronized void migrateOnce() {
        if (!migrated) {
            database.migrate("websocket", Streams.class, "V1__status_streams.sql");
            migrated = true;
        }
    }

    private record Numbered(int count, long last) {}

    private void numberAll(String partnerId) {
        int count;
        do {
            count = number(partnerId).count();
        } while (count == NUMBERED_AT_ONCE);
    }

    private Numbered number(String partnerId) {
        return database.call(tx -> {
            // A statement of its own, so that the next one sees what the lock's last holder numbered.
            long last = tx.first(
                            "SELECT last_seq," + Transaction.IMPATIENT
                                    + "FROM push_stream WHERE partner_id = ? FOR UPDATE",
                            row -> row.getLong(1),
                            partnerId)
                    .orElseThrow();
            int count = tx.update("""
                    UPDATE push_entry e SET seq = ? + fresh.n FROM (
                        SELECT id, row_number() OVER (ORDER BY id) AS n FROM (
                            SELECT id FROM push_entry WHERE partner_id = ? AND seq IS NULL ORDER BY seq, id LIMIT ?) oldest) fresh
                    WHERE e.id = fresh.id""", last, partnerId, NUMBERED_AT_ONCE);
            tx.update("UPDATE push_stream SET last_seq = ? WHERE partner_id = ?", last + count, partnerId);
            return new Numbered(count, last + count);
        });
    }

    /** A lapsed stream has a gap, so none of its ids may be resumed from. */
    private static boolean lockAndEmptyIfLapsed(Transaction tx, String partnerId) {
        boolean lapsed = tx.first(
                        "SELECT keep_until < now()," + Transaction.IMPATIENT
                                + "FROM push_stream WHERE partner_id = ? FOR UPDATE",
                        row -> row.getBoolean(1),
                        partnerId)
                .orElseThrow();
        if (lapsed) {
            tx.update("DELETE FROM push_entry WHERE partner_id = ?", partnerId);
        }
        return lapsed;
    }

    /** The newest of the old entries stays: a partner to whom nothing has happened since can resume from it. */
    private static void trim(Transaction tx, String partnerId) {
        tx.update(
                "DELETE FROM push_entry WHERE partner_id = ? AND seq < coalesce("
                        + "(SELECT seq - 1 FROM push_entry WHERE partner_id = ? AND at > now() - " + KEPT
                        + " ORDER BY seq LIMIT 1), (SELECT last_seq FROM push_stream WHERE partner_id = ?))",
                partnerId,
                partnerId,
                partnerId);
    }

    private static Entry entry(ResultSet row) throws SQLException {
        String state = row.getString("file_state");
        return new Entry(
                row.getLong("seq"),
                row.getLong("tag"),
                Transaction.instant(row, "at"),
                row.getLong("file_id"),
                state == null ? null : FileState.valueOf(state),
                row.getInt("first_position"),
                row.getLong("journal_id"));
    }
}
