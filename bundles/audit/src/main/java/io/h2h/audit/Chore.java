package io.h2h.audit;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task that is repeated on a thread of its own. A run of failures is logged once. */
final class Chore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chore.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    private final String name;
    private final ScheduledExecutorService thread;
    private final Future<?> repeating;
    private boolean failing;

    Chore(String name, Duration first, Duration pause, Runnable task) {
        this.name = name;
        thread = Executors.newSingleThreadScheduledExecutor(
                new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
        repeating = thread.scheduleWithFixedDelay(
                () -> run(task), first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void run(Runnable task) {
        try {
            task.run();
            if (failing) {
                LOG.info("{} works again", name);
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing && !thread.isShutdown()) {
                LOG.warn("{} failed, and will try again: {}", name, e.toString());
            }
            failing = true;
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
        repeating.cancel(true);
        if (!Uninterruptibles.awaitTerminationUninterruptibly(thread, STOP_WAIT)) {
            LOG.warn("{} still waits for the database; it ends when that call does", name);
        }
    }
}
