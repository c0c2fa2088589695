package io.h2h.store.key;

import io.h2h.store.payment.PaymentId;
import java.nio.ByteBuffer;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * A hash table of the keys whose value dates fall in one period of 16 days. Entries are numbered as they come, and
 * belong to runs: keys of one file, at most 16,384 positions apart. Not for several threads at once.
 */
final class KeyTable {
    static final int NONE = -1;
    static final int STORED_BYTES = Long.BYTES + Integer.BYTES;

    private static final int DAY_BITS = 4;
    private static final int OFFSET_BITS = 14;
    private static final int CHECK_SHIFT = DAY_BITS + OFFSET_BITS;
    private static final int FIRST_BUCKET_BITS = 3;
    private static final long LOW = 0xFFFF_FFFFL;

    /** A row of {@code key_run}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Run(long fileId, int base, byte[] keys) {}

    private final int period;
    private final int heapLongs;
    /** Random, so that no file can be made to fill one bucket. */
    private final long scatter = ThreadLocalRandom.current().nextLong() | 1;
    /** For each entry its hash, then its tag above the number of the one before it in its bucket, from 1. */
    private final ScratchLongs entries;
    /** For each run its file, then its base position above its first entry. */
    private final ScratchLongs runs;
    /** A bit for each hash in the bucket, which spares most misses the walk, above its newest entry's number, from 1. */
    private ScratchLongs buckets;

    private int bucketBits = FIRST_BUCKET_BITS;
    private int size;
    private int runCount;

    KeyTable(int period, int heapLongs) {
        this.period = period;
        this.heapLongs = heapLongs;
        entries = new ScratchLongs(heapLongs, 0);
        runs = new ScratchLongs(heapLongs, 0);
        buckets = new ScratchLongs(heapLongs, 1 << bucketBits);
    }

    static int periodOf(int day) {
        return day >> DAY_BITS;
    }

    int size() {
        return size;
    }

    /** Adds the next key of the one file that this table is for. */
    void add(Key key, long fileId, int position) {
        if (runCount == 0 || position - baseOf(runCount - 1) >= 1 << OFFSET_BITS) {
            startRun(fileId, position);
        }
        int dayInPeriod = key.day() - (period << DAY_BITS);
        append(key.hash(), key.check() << CHECK_SHIFT | dayInPeriod << OFFSET_BITS | (position - baseOf(runCount - 1)));
    }

    void add(Run run) {
        startRun(run.fileId(), run.base());
        for (ByteBuffer keys = ByteBuffer.wrap(run.keys()); keys.hasRemaining(); ) {
            append(keys.getLong(), keys.getInt());
        }
    }

    void forEachRun(Consumer<Run> action) {
        for (int run = 0; run < runCount; run++) {
            int end = run + 1 < runCount ? firstOf(run + 1) : size;
            ByteBuffer keys = ByteBuffer.allocate((end - firstOf(run)) * STORED_BYTES);
            for (int entry = firstOf(run); entry < end; entry++) {
                keys.putLong(entries.get(2L * entry)).putInt(tagOf(entry));
            }
            action.accept(new Run(runs.get(2L * run), baseOf(run), keys.array()));
        }
    }

    /** The newest entry that equals a key but for a near value date, or {@link #NONE}. */
    int firstNear(Key key) {
        long bucket = buckets.get(bucketOf(key.hash()));
        return (bucket & markOf(key.hash())) == 0 ? NONE : nearFrom((int) bucket - 1, key);
    }

    int nextNear(int entry, Key key) {
        return nearFrom(before(entry), key);
    }

    /** Whether the payment had a reference is not kept. */
    Key keyOf(int entry) {
        return new Key(entries.get(2L * entry), tagOf(entry) >>> CHECK_SHIFT, dayOf(entry), false);
    }

    int dayOf(int entry) {
        return period << DAY_BITS | (tagOf(entry) >>> OFFSET_BITS & ((1 << DAY_BITS) - 1));
    }

    PaymentId paymentOf(int entry) {
        int low = 0;
        for (int high = runCount - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (firstOf(middle) <= entry) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return new PaymentId(runs.get(2L * low), baseOf(low) + (tagOf(entry) & ((1 << OFFSET_BITS) - 1)));
    }

    private int nearFrom(int start, Key key) {
        int entry = start;
        while (entry != NONE
                && (entries.get(2L * entry) != key.hash()
                        || tagOf(entry) >>> CHECK_SHIFT != key.check()
                        || Math.abs(dayOf(entry) - key.day()) > Key.NEAR_DAYS)) {
            entry = before(entry);
        }
        return entry;
    }

    private void startRun(long fileId, int base) {
        runs.growTo(2L * runCount + 2);
        runs.set(2L * runCount, fileId);
        runs.set(2L * runCount + 1, (long) base << Integer.SIZE | size);
        runCount++;
    }

    private void append(long hash, int tag) {
        int grown = Math.incrementExact(size);
        entries.growTo(2L * grown);
        if (size >> bucketBits >= 2) {
            buckets = new ScratchLongs(heapLongs, 4L << bucketBits);
            bucketBits += 2;
            for (int entry = 0; entry < size; entry++) {
                link(entry, entries.get(2L * entry), tagOf(entry));
            }
        }
        entries.set(2L * size, hash);
        link(size, hash, tag);
        size = grown;
    }

    private void link(int entry, long hash, int tag) {
        long index = bucketOf(hash);
        long bucket = buckets.get(index);
        entries.set(2L * entry + 1, (long) tag << Integer.SIZE | (bucket & LOW));
        buckets.set(index, (bucket & ~LOW) | markOf(hash) | (entry + 1L));
    }

    private long bucketOf(long hash) {
        return (hash * scatter) >>> (Long.SIZE - bucketBits);
    }

    private static long markOf(long hash) {
        return 1L << (Integer.SIZE + (hash & (Integer.SIZE - 1)));
    }

    private int before(int entry) {
        return (int) entries.get(2L * entry + 1) - 1;
    }

    private int tagOf(int entry) {
        return (int) (entries.get(2L * entry + 1) >>> Integer.SIZE);
    }

    private int firstOf(int run) {
        return (int) runs.get(2L * run + 1);
    }

    private int baseOf(int run) {
        return (int) (runs.get(2L * run + 1) >>> Integer.SIZE);
    }
}
