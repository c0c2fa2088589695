package io.h2h.http;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts requests, so that whoever stops can wait for them. */
final class Underway {
    private static final Duration PERIOD = Duration.ofMillis(10);

    private final AtomicInteger requests = new AtomicInteger();
    private volatile boolean draining;

    void enter() {
        requests.incrementAndGet();
    }

    void leave() {
        requests.decrementAndGet();
    }

    boolean isDraining() {
        return draining;
    }

    /** Waits until there has been none for the quiet time, and returns how many are left at the limit. */
    int drain(Duration quiet, Duration limit) {
        draining = true;
        long start = System.nanoTime();
        long lastBusy = start;
        for (long now = start; now - start < limit.toNanos(); now = System.nanoTime()) {
            if (requests.get() > 0) {
                lastBusy = now;
            } else if (now - lastBusy >= quiet.toNanos()) {
                return 0;
            }
            Uninterruptibles.sleepUninterruptibly(PERIOD);
        }
        return requests.get();
    }
}
