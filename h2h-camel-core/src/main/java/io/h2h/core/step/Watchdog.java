package io.h2h.core.step;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.core.registry.Offer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.MDC;

/**
 * Runs a plugin's code on a thread of its own, so that a worker can walk away from code that hangs. Java cannot end such
 * a thread: it is interrupted and left behind, with nothing that it could still commit.
 */
final class Watchdog {
    /** Gives up on a plugin's code that showed no sign of life for the limit. */
    static final class Hung extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Hung(String message) {
            super(message);
        }
    }

    private static final int MAX_HUNG_CALLS = 2;
    private static final int LOOKS_PER_LIMIT = 10;

    private final Executor threads;
    private final Duration limit;
    private final String partner;
    private final AtomicInteger depth = new AtomicInteger();
    private volatile long lastSignOfLife;

    Watchdog(Executor threads, Duration limit, String partner) {
        this.threads = threads;
        this.limit = limit;
        this.partner = partner;
    }

    void signOfLife() {
        lastSignOfLife = System.nanoTime();
    }

    /** Throws what the code threw as the cause of an {@link ExecutionException}. */
    @SuppressWarnings("FutureReturnValueIgnored") // Counting down cannot fail.
    <T> T run(Offer offer, Callable<T> code) throws ExecutionException {
        if (offer.hungFor().count(partner) >= MAX_HUNG_CALLS) {
            throw new Hung("Earlier calls for this partner still hang");
        }
        Map<String, String> logContext = MDC.getCopyOfContextMap();
        FutureTask<T> call = new FutureTask<>(code);
        CompletableFuture<Boolean> ended = CompletableFuture.supplyAsync(
                () -> {
                    MDC.setContextMap(logContext == null ? new HashMap<>() : logContext);
                    call.run();
                    MDC.clear();
                    return true;
                },
                threads);
        int myDepth = depth.incrementAndGet();
        signOfLife();
        try {
            return await(call, myDepth);
        } catch (Hung e) {
            call.cancel(true);
            offer.hungFor().add(partner);
            ended.thenRun(() -> offer.hungFor().remove(partner));
            throw e;
        } finally {
            signOfLife();
            depth.decrementAndGet();
        }
    }

    private <T> T await(Future<T> call, int myDepth) throws ExecutionException {
        while (true) {
            try {
                return requireNonNull(Uninterruptibles.getUninterruptibly(call, limit.dividedBy(LOOKS_PER_LIMIT)));
            } catch (TimeoutException e) {
                // A reader that is waiting for a payment step is not the one that hangs.
                if (depth.get() <= myDepth && System.nanoTime() - lastSignOfLife > limit.toNanos()) {
                    throw new Hung("It made no progress for " + limit.toSeconds() + " s");
                }
            }
        }
    }
}
