package io.h2h.core.posting;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Bounds the intents on this node whose outcome is not committed, since a crash leaves exactly those in doubt: four times
 * the concurrency, or what was posted in the last 80 ms, whichever is more. Files that post at once share it evenly.
 */
final class DoubtBudget {
    private static final int TIMES_CONCURRENCY = 4;
    private static final long WINDOW_NANOS = Duration.ofMillis(80).toNanos();
    private static final long PATIENCE_MILLIS = 100;

    private record Settled(long atNanos, int count) {}

    private final LongSupplier nanoTime;
    private final Deque<Settled> recent = new ArrayDeque<>();
    private int recentCount;
    private int reserved;
    private final List<Share> shares = new ArrayList<>();

    DoubtBudget(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    synchronized Share open(int concurrency) {
        Share share = new Share(concurrency);
        shares.add(share);
        return share;
    }

    private int limit(int concurrency) {
        long now = nanoTime.getAsLong();
        while (!recent.isEmpty() && now - recent.element().atNanos() > WINDOW_NANOS) {
            recentCount -= recent.remove().count();
        }
        return Math.max(TIMES_CONCURRENCY * concurrency, recentCount);
    }

    /** One file's part. A commit records outcomes and new intents together, so the one makes room for the other. */
    final class Share implements AutoCloseable {
        private final int concurrency;
        private int mine;

        private Share(int concurrency) {
            this.concurrency = concurrency;
        }

        /** Before a commit that leaves {@code stillOpen} of this file's intents open: how many new ones it may add. */
        int reserve(int stillOpen, int wanted) {
            synchronized (DoubtBudget.this) {
                int limit = limit(shares.stream()
                        .mapToInt(share -> share.concurrency)
                        .max()
                        .orElse(concurrency));
                int fairShare = Math.min(limit(concurrency), Math.max(1, limit / shares.size()));
                int room = Math.min(limit - (reserved - mine), fairShare) - stillOpen;
                int granted = Math.max(0, Math.min(wanted, room));
                hold(Math.max(mine, stillOpen + granted));
                return granted;
            }
        }

        /** After that commit. */
        void committed(int open, int answered) {
            synchronized (DoubtBudget.this) {
                hold(open);
                recent.add(new Settled(nanoTime.getAsLong(), answered));
                recentCount += answered;
                DoubtBudget.this.notifyAll();
            }
        }

        /** Waits a moment for another file to make room. */
        @SuppressWarnings("WaitNotInLoop") // The caller's loop asks again.
        void awaitRoom() throws InterruptedException {
            synchronized (DoubtBudget.this) {
                DoubtBudget.this.wait(PATIENCE_MILLIS);
            }
        }

        @Override
        public void close() {
            synchronized (DoubtBudget.this) {
                hold(0);
                shares.remove(this);
                DoubtBudget.this.notifyAll();
            }
        }

        private void hold(int count) {
            reserved += count - mine;
            mine = count;
        }
    }
}
