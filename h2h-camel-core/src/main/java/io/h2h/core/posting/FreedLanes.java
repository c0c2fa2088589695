package io.h2h.core.posting;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Tells a node's claims that one of them has given lanes up, so that they need not wait for their next turn to ask. */
final class FreedLanes {
    private long times;

    synchronized void announce() {
        times++;
        notifyAll();
    }

    synchronized long times() {
        return times;
    }

    synchronized void awaitMoreThan(long seen, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (times == seen && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}
