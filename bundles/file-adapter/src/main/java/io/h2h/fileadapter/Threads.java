package io.h2h.fileadapter;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/**
 * The bundle's threads.
 *
 * @param timer keeps every deadline, so its tasks never block
 * @param workers has a thread for each poll in progress: at most one per channel, and none waits for another
 */
record Threads(ScheduledExecutorService timer, ExecutorService workers) {
    static Threads start() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, named("h2h-poll-timer"));
        timer.setRemoveOnCancelPolicy(true);
        return new Threads(timer, Executors.newCachedThreadPool(named("h2h-poll-%d")));
    }

    /** Lets work end by itself, then aborts it and waits once more. Returns whether all of it has ended. */
    boolean stop(Duration patience, Runnable abort) {
        workers.shutdown();
        awaitWorkers(patience);
        abort.run();
        workers.shutdownNow();
        timer.shutdownNow();
        return awaitWorkers(patience);
    }

    private boolean awaitWorkers(Duration patience) {
        try {
            return workers.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static ThreadFactory named(String format) {
        return new ThreadFactoryBuilder().setNameFormat(format).setDaemon(true).build();
    }
}
