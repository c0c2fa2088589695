package io.h2h.store.key;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import io.h2h.store.payment.PaymentId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the duplicate keys of one file's payments. Each is compared with this node's index and with the file's own keys
 * so far. At the end, under the partner's lock, the file's keys are compared with those committed meanwhile, and stored.
 */
public final class DuplicateKeys {
    private static final int HEAP_LONGS = 1 << 19;
    private static final int MOST_HALVINGS = 10;
    private static final int MANY = 10_000;
    private static final int LONG_WALK = 8;
    private static final int MAX_REMEMBERED = 20_000;
    private static final Earlier NEW = new Earlier(null, null);

    /** The payments that hold a key with the same value date, and with a near one. */
    private record Earlier(
            @Nullable PaymentId same, @Nullable PaymentId near) {}

    /** The keys of one period: those of other files, of which {@code seen} were there at first, and this file's. */
    private record Period(KnownKeys known, KeyTable others, int seen, KeyTable own) {}

    private final Transaction tx;
    private final KeyIndex index;
    private final String partnerId;
    private final long fileId;
    private final boolean sentApart;
    private final Holders holders;
    private final Map<Integer, Period> periods = new HashMap<>();
    /** Keys that many earlier payments have had, so that a file full of them does not walk them again and again. */
    private final Map<Key, Earlier> remembered = new HashMap<>();

    /** With {@code sentApart}, each payment counts as a file of its own. */
    public DuplicateKeys(Transaction tx, KeyIndex index, String partnerId, long fileId, boolean sentApart) {
        this.tx = tx;
        this.index = index;
        this.partnerId = partnerId;
        this.fileId = fileId;
        this.sentApart = sentApart;
        this.holders = new Holders(tx);
    }

    /**
     * Does what needs no database, and returns the rest, which may run on another thread: it rejects the payments that
     * repeat one, holds those that may, and takes the keys of all that are not rejected. The groups before must be
     * stored by then.
     */
    public Runnable prepare(List<PaymentEntry> entries) {
        Key[] keys = new Key[entries.size()];
        Arrays.setAll(keys, i -> Key.of(entries.get(i).submitted()));
        return () -> {
            BitSet known = knownAmong(keys);
            for (int i = 0; i < keys.length; i++) {
                if (!entries.get(i).isRejected()) {
                    take(
                            entries.get(i),
                            keys[i],
                            known.get(i) ? inOtherFiles(keys[i]) : NEW,
                            entries.get(0).position());
                }
            }
        };
    }

    /**
     * Stores the keys, and keeps the partner's other files from doing so until the transaction ends.
     *
     * @return false if another file has taken one of them meanwhile: roll back, and judge the file again
     */
    public boolean store() {
        tx.beImpatient();
        FileTable.lockAcceptance(tx, partnerId);
        if (periods.values().stream().anyMatch(this::wasOvertaken)) {
            return false;
        }
        periods.forEach((number, period) -> period.own()
                .forEachRun(run -> tx.later(
                        "INSERT INTO key_run (partner_id, period, file_id, base_position, keys) VALUES (?, ?, ?, ?, ?)",
                        partnerId,
                        number,
                        run.fileId(),
                        run.base(),
                        run.keys())));
        return true;
    }

    /** Call it once the keys are committed. */
    public void committed() {
        periods.values().stream()
                .filter(period -> period.own().size() >= MANY)
                .forEach(period -> period.known().fallBehind());
    }

    /** Which keys any other file has had. In a loop of its own, the processor waits for many buckets at once. */
    private BitSet knownAmong(Key[] keys) {
        BitSet known = new BitSet(keys.length);
        for (int from = 0, to = 0; from < keys.length; from = to) {
            while (to < keys.length && keys[to].day() == keys[from].day()) {
                to++;
            }
            for (int number = firstPeriodNear(keys[from]); number <= lastPeriodNear(keys[from]); number++) {
                Period period = period(number);
                synchronized (period.known()) {
                    for (int i = from; i < to; i++) {
                        if (period.others().firstNear(keys[i]) != KeyTable.NONE) {
                            known.set(i);
                        }
                    }
                }
            }
        }
        return known;
    }

    private void take(PaymentEntry entry, Key key, Earlier elsewhere, int firstUnstored) {
        Earlier earlier = elsewhere;
        if (key.referenced() || sentApart) {
            for (int number = firstPeriodNear(key); number <= lastPeriodNear(key); number++) {
                earlier = search(period(number).own(), key, earlier, firstUnstored);
            }
        }
        if (earlier.same() != null) {
            entry.reject(
                    Problem.at(entry.submitted(), ErrorCode.IDEM_002, "it repeats payment " + earlier.same() + "."));
            return;
        }
        if (earlier.near() != null) {
            String how = key.referenced() ? " but for its value date." : ", and neither has a reference.";
            entry.hold(Problem.at(entry.submitted(), ErrorCode.IDEM_003, "it equals payment " + earlier.near() + how));
        }
        period(KeyTable.periodOf(key.day())).own().add(key, fileId, entry.position());
    }

    private Earlier inOtherFiles(Key key) {
        Earlier earlier = remembered.get(key);
        if (earlier != null) {
            return earlier;
        }
        earlier = NEW;
        int asked = holders.questions();
        for (int number = firstPeriodNear(key); number <= lastPeriodNear(key); number++) {
            Period period = period(number);
            synchronized (period.known()) {
                earlier = search(period.others(), key, earlier, Integer.MAX_VALUE);
            }
        }
        if (holders.questions() - asked > LONG_WALK && remembered.size() < MAX_REMEMBERED) {
            remembered.put(key, earlier);
        }
        return earlier;
    }

    /** Adds what a table knows. Payments from {@code firstUnstored} on have no state yet, and hold their keys. */
    private Earlier search(KeyTable table, Key key, Earlier soFar, int firstUnstored) {
        Earlier found = soFar;
        for (int entry = table.firstNear(key); entry != KeyTable.NONE; entry = table.nextNear(entry, key)) {
            if ((key.referenced() ? found.same() : found.near()) != null) {
                break;
            }
            PaymentId holder = table.paymentOf(entry);
            int day = table.dayOf(entry);
            if (holder.position() >= firstUnstored || holders.holds(holder, day)) {
                found = key.referenced() && day == key.day() ? new Earlier(holder, null) : new Earlier(null, holder);
            }
        }
        return found;
    }

    private boolean wasOvertaken(Period period) {
        synchronized (period.known()) {
            KeyTable now = period.known().catchUp(tx);
            if (!now.equals(period.others())) {
                return true;
            }
            for (int entry = period.seen(); entry < now.size(); entry++) {
                if (isOwn(now.keyOf(entry))) {
                    return true;
                }
            }
            return false;
        }
    }

    private boolean isOwn(Key key) {
        for (int number = firstPeriodNear(key); number <= lastPeriodNear(key); number++) {
            Period period = periods.get(number);
            if (period != null && period.own().firstNear(key) != KeyTable.NONE) {
                return true;
            }
        }
        return false;
    }

    private Period period(int number) {
        Period period = periods.get(number);
        if (period == null) {
            KnownKeys known = index.of(partnerId, number);
            synchronized (known) {
                KeyTable others = known.catchUp(tx);
                // Less for each further pair of periods, or a file with dates all over would fill the heap.
                int heapLongs = HEAP_LONGS >> Math.min(periods.size() / 2, MOST_HALVINGS);
                period = new Period(known, others, others.size(), new KeyTable(number, heapLongs));
            }
            periods.put(number, period);
        }
        return period;
    }

    private static int firstPeriodNear(Key key) {
        return KeyTable.periodOf(key.day() - Key.NEAR_DAYS);
    }

    private static int lastPeriodNear(Key key) {
        return KeyTable.periodOf(key.day() + Key.NEAR_DAYS);
    }
}
