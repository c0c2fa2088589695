package io.h2h.core.posting;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * How many of one claim's requests may have open intents, since a crash leaves exactly those in doubt: two and a half for each of
 * its lanes, or what it posted in the last 35 ms. Over all claims that stays under four times the concurrency or 100 ms
 * of posting, whichever is greater.
 */
final class IntentWindow {
    private static final long RECENT_NANOS = Duration.ofMillis(35).toNanos();

    private record Answered(long atNanos, int count) {}

    private final Deque<Answered> recent = new ArrayDeque<>();
    private int recentCount;

    synchronized void answered(int count) {
        recent.add(new Answered(System.nanoTime(), count));
        recentCount += count;
    }

    /** The lanes that so many open requests stand for, beyond those that the recent pace accounts for. */
    synchronized int lanesFor(int open) {
        return (2 * Math.max(0, open - recentCount()) + 4) / 5;
    }

    synchronized int size(int lanes) {
        return lanes == 0 ? 0 : Math.max(lanes * 5 / 2, recentCount());
    }

    private int recentCount() {
        while (!recent.isEmpty() && System.nanoTime() - recent.element().atNanos() > RECENT_NANOS) {
            recentCount -= recent.remove().count();
        }
        return recentCount;
    }
}
