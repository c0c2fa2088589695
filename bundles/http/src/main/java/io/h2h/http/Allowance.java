package io.h2h.http;

import io.h2h.host.channel.Reception;
import io.h2h.host.http.HttpRefusal;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.http.HttpStatus;

/** What one channel is using of this node. It outlasts changes of the channel's settings, and takes no lock. */
final class Allowance {
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long MAX_SPOOLED_BYTES = 2 * Reception.MAX_FILE_BYTES;

    /** When the requests so far would have ended at the steady rate. It may be one second ahead, which is the burst. */
    private final AtomicLong paidUntilNanos = new AtomicLong(System.nanoTime());

    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicLong spooledBytes = new AtomicLong();

    void enter(ChannelRules rules, long nowNanos) {
        if (requests.incrementAndGet() > rules.maxRequests()) {
            leave();
            throw tooMany("You may have " + rules.maxRequests() + " requests under way at once.");
        }
        if (!pay(SECOND_NANOS / rules.requestsPerSecond(), nowNanos)) {
            leave();
            throw tooMany("You may send " + rules.requestsPerSecond() + " requests a second.");
        }
    }

    void leave() {
        requests.decrementAndGet();
    }

    void takeSpool(long bytes) {
        if (spooledBytes.addAndGet(bytes) > MAX_SPOOLED_BYTES) {
            returnSpool(bytes);
            throw tooMany("Your uploads under way may have " + MAX_SPOOLED_BYTES + " bytes together.");
        }
    }

    void returnSpool(long bytes) {
        spooledBytes.addAndGet(-bytes);
    }

    private boolean pay(long costNanos, long nowNanos) {
        while (true) {
            long before = paidUntilNanos.get();
            long aheadNanos = Math.max(0, before - nowNanos) + costNanos;
            if (aheadNanos > SECOND_NANOS) {
                return false;
            }
            if (paidUntilNanos.compareAndSet(before, nowNanos + aheadNanos)) {
                return true;
            }
        }
    }

    private static HttpRefusal tooMany(String sentence) {
        return new HttpRefusal(HttpStatus.TOO_MANY_REQUESTS_429, sentence);
    }
}
