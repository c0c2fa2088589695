package io.h2h.store.payment;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the duplicate keys of one file's payments inside its intake transaction, so a file that fails leaves none.
 *
 * <p>The usual group repeats nothing, and goes in by one {@code COPY} with every key in slot 0. Only if the unique index
 * refuses that are the earlier payments looked up. The index also makes two files that race wait for each other.
 */
public final class DuplicateKeys {
    private static final int NEAR_DAYS = 5;
    private static final int KEPT_DAYS = 90;
    private static final int MAX_SETTLED = 20_000;

    private static final String HOLDER = """
            SELECT k.file_id, k.position FROM payment_key k
            JOIN LATERAL (SELECT get_byte(states, k.position - first_position) AS state, changed_at FROM group_state
                WHERE file_id = k.file_id AND first_position <= k.position ORDER BY first_position DESC LIMIT 1) s ON true
            WHERE k.fingerprint = q.fingerprint AND %%s AND s.state <> %d AND (s.state NOT IN (%d, %d)
                OR greatest(k.value_date, s.changed_at::date) + %d >= current_date)
            LIMIT 1""".formatted(
                    PaymentState.REJECTED.code(), PaymentState.POSTED.code(), PaymentState.SETTLING.code(), KEPT_DAYS);
    private static final String EARLIER = """
            SELECT q.n, last.slot, same.file_id, same.position, near.file_id, near.position
            FROM unnest(?::uuid[], ?::int[], ?::boolean[], ?::boolean[])
                WITH ORDINALITY AS q (fingerprint, day, referenced, ask, n)
            JOIN LATERAL (SELECT slot FROM payment_key WHERE fingerprint = q.fingerprint ORDER BY slot DESC LIMIT 1) last ON true
            LEFT JOIN LATERAL (%s) same ON true
            LEFT JOIN LATERAL (%s) near ON true""".formatted(
                    HOLDER.formatted("q.referenced AND k.value_date = date '1970-01-01' + q.day"),
                    HOLDER.formatted("q.ask AND same.file_id IS NULL AND (q.referenced OR k.file_id <> ?)"
                            + " AND abs(k.value_date - date '1970-01-01' - q.day) <= " + NEAR_DAYS));

    private final Transaction tx;
    private final long fileId;
    private final Fingerprints fingerprints;
    /** Unreferenced keys that this file holds. No other file can add to them now, and asking again would walk all of ours. */
    private final Map<Key, Earlier> settled = new HashMap<>();

    private boolean expectRepeats;

    private record Key(UUID fingerprint, int day, boolean referenced) {}

    /** The payments that hold a key with the same date and with a near one, and the first free slot. */
    private record Earlier(
            int freeSlot, @Nullable String same, @Nullable String near) {}

    /** A payment of this group that has taken a key, chained to the one before with the same fingerprint. */
    private record Taken(
            int slot, int day, PaymentEntry entry, @Nullable Taken before) {}

    public DuplicateKeys(Transaction tx, String partnerId, long fileId) {
        this.tx = tx;
        this.fileId = fileId;
        this.fingerprints = new Fingerprints(keySpaceOf(tx, partnerId));
    }

    /** Rejects the payments that repeat one, holds those that may, and takes the keys of all that are not rejected. */
    public void take(List<PaymentEntry> entries) {
        prepare(entries).run();
    }

    /** Does the part of {@link #take} that needs no database, and returns the rest. The two may run on different threads. */
    public Runnable prepare(List<PaymentEntry> entries) {
        List<Key> keys = new ArrayList<>(entries.size());
        for (PaymentEntry entry : entries) {
            Payment payment = entry.submitted();
            keys.add(new Key(fingerprints.of(payment), (int) payment.valueDate().toEpochDay(), payment.hasReference()));
        }
        return () -> take(entries, keys);
    }

    private void take(List<PaymentEntry> entries, List<Key> keys) {
        Map<Key, Earlier> earlier = expectRepeats ? lookUp(keys) : Map.of();
        while (!tryToTake(entries, keys, earlier)) {
            earlier = lookUp(keys);
        }
        expectRepeats = !earlier.isEmpty();
        Set<Key> taken = earlier.isEmpty()
                ? Set.of()
                : IntStream.range(0, keys.size())
                        .filter(i -> !entries.get(i).isRejected())
                        .mapToObj(keys::get)
                        .collect(Collectors.toSet());
        if (settled.size() > MAX_SETTLED) {
            settled.clear();
        }
        earlier.forEach((key, found) -> {
            if (!key.referenced() && taken.contains(key)) {
                settled.put(key, found);
            }
        });
    }

    private boolean tryToTake(List<PaymentEntry> entries, List<Key> keys, Map<Key, Earlier> stored) {
        KeyRows rows = new KeyRows(entries.size());
        Map<UUID, Taken> inGroup = new HashMap<>(2 * entries.size());
        List<Runnable> verdicts = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            PaymentEntry entry = entries.get(i);
            if (entry.isRejected()) {
                continue;
            }
            Key key = keys.get(i);
            Taken before = inGroup.get(key.fingerprint());
            Earlier earlier = withGroup(stored.isEmpty() ? null : stored.get(key), key, before);
            String same = earlier.same();
            String near = earlier.near();
            if (same != null) {
                verdicts.add(() -> entry.reject(
                        Problem.at(entry.submitted(), ErrorCode.IDEM_002, "it repeats payment " + same + ".")));
                continue;
            }
            if (near != null) {
                String how = key.referenced() ? " but for its value date." : ", and neither has a reference.";
                verdicts.add(() -> entry.hold(
                        Problem.at(entry.submitted(), ErrorCode.IDEM_003, "it equals payment " + near + how)));
            }
            inGroup.put(key.fingerprint(), new Taken(earlier.freeSlot(), key.day(), entry, before));
            rows.add(key.fingerprint(), fileId, earlier.freeSlot(), entry.position(), key.day());
        }
        if (!rows.copyInto(tx)) {
            return false;
        }
        verdicts.forEach(Runnable::run);
        return true;
    }

    /** Adds what this group's own payments hold, which is not in the table yet. */
    private static Earlier withGroup(@Nullable Earlier stored, Key key, @Nullable Taken latest) {
        String same = stored == null ? null : stored.same();
        String near = stored == null ? null : stored.near();
        for (Taken taken = key.referenced() ? latest : null; taken != null; taken = taken.before()) {
            if (taken.day() == key.day()) {
                same = taken.entry().id();
            } else if (Math.abs(taken.day() - key.day()) <= NEAR_DAYS) {
                near = taken.entry().id();
            }
        }
        return new Earlier(latest != null ? latest.slot() + 1 : stored == null ? 0 : stored.freeSlot(), same, near);
    }

    private Map<Key, Earlier> lookUp(List<Key> all) {
        List<Key> keys = all.stream().distinct().toList();
        // The planner cannot know how much this very transaction has added, and would keep a plan for empty tables.
        tx.update("SET LOCAL enable_seqscan = off; SET LOCAL jit = off");
        Map<Key, Earlier> found = new HashMap<>();
        tx.list(
                        EARLIER,
                        row -> {
                            Key key = keys.get(row.getInt(1) - 1);
                            String near =
                                    settled.containsKey(key) ? settled.get(key).near() : paymentId(row, 5);
                            return Map.entry(key, new Earlier(row.getInt(2) + 1, paymentId(row, 3), near));
                        },
                        keys.stream().map(Key::fingerprint).toArray(UUID[]::new),
                        keys.stream().mapToInt(Key::day).toArray(),
                        keys.stream().map(Key::referenced).toArray(Boolean[]::new),
                        keys.stream().map(key -> !settled.containsKey(key)).toArray(Boolean[]::new),
                        fileId)
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        return found;
    }

    private static @Nullable String paymentId(ResultSet row, int column) throws SQLException {
        long file = row.getLong(column);
        return row.wasNull() ? null : PaymentEntry.id(FileIds.text(file), row.getInt(column + 1));
    }

    private static int keySpaceOf(Transaction tx, String partnerId) {
        String select = "SELECT number FROM key_space WHERE partner_id = ?";
        return tx.first(select, row -> row.getInt(1), partnerId).orElseGet(() -> {
            tx.update("INSERT INTO key_space (partner_id) VALUES (?) ON CONFLICT DO NOTHING", partnerId);
            return tx.first(select, row -> row.getInt(1), partnerId).orElseThrow();
        });
    }
}
