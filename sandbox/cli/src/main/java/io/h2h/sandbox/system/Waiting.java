package io.h2h.sandbox.system;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waits on a condition, asking less often as time passes. */
public final class Waiting {
    private static final long SHORTEST_PAUSE_MS = 20;
    private static final long LONGEST_PAUSE_MS = 500;

    /** A question that may need a file or a program to answer. */
    @FunctionalInterface
    public interface Condition {
        boolean holds() throws IOException;
    }

    /** Work that must be finished once it is begun. */
    @FunctionalInterface
    public interface Task {
        void run() throws IOException;
    }

    private Waiting() {}

    /** Whether the condition came to hold in time. */
    public static boolean within(Duration limit, Condition condition) throws IOException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(limit) > 0) {
                return false;
            }
            pause(Math.min(LONGEST_PAUSE_MS, SHORTEST_PAUSE_MS + waited.toMillis() / 20));
        }
        return true;
    }

    public static void pause(long milliseconds) throws InterruptedIOException {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted");
        }
    }

    /** For cleaning up, which Ctrl-C starts and must not cut short. */
    public static void despiteInterrupts(Task task) throws IOException {
        Runnable work = () -> {
            try {
                task.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        try {
            CompletableFuture.runAsync(work, runnable -> new Thread(runnable, "clean-up").start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            throw e;
        }
    }
}
