package io.h2h.monitoring;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Something that may be slow to read. It is read only when asked for, on a thread of its own, and once at a time, so
 * that a database that hangs holds neither the caller nor ever more connections.
 */
final class Reading<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Reading.class);

    private final String name;
    private final Duration keptFor;
    private final Supplier<T> read;
    private final Executor threads;
    private @Nullable CompletableFuture<Optional<T>> latest;
    private volatile long goodUntilNanos;
    private volatile boolean failing;

    Reading(String name, Duration keptFor, Executor threads, Supplier<T> read) {
        this.name = name;
        this.keptFor = keptFor;
        this.threads = threads;
        this.read = read;
    }

    String name() {
        return name;
    }

    /** Starts to read, unless that is under way or the last result is still good. Empty stands for a failure. */
    synchronized Future<Optional<T>> start() {
        if (latest == null || (latest.isDone() && (failing || System.nanoTime() - goodUntilNanos >= 0))) {
            latest = CompletableFuture.supplyAsync(this::attempt, threads);
        }
        return latest;
    }

    /** Empty if it failed, or has not ended by the deadline, a value of {@link System#nanoTime}. */
    static <T> Optional<T> await(Future<Optional<T>> started, long deadlineNanos) {
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(
                    started, deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException | ExecutionException e) {
            return Optional.empty();
        }
    }

    private Optional<T> attempt() {
        try {
            T value = read.get();
            goodUntilNanos = System.nanoTime() + keptFor.toNanos();
            failing = false;
            return Optional.of(value);
        } catch (RuntimeException | LinkageError e) {
            if (!failing) {
                LOG.warn("Monitoring cannot read the {}: {}", name, e.toString());
            }
            failing = true;
            return Optional.empty();
        }
    }
}
