package io.h2h.host.background;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.Accounts;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task that is repeated on a thread of its own. A run of failures is logged once. */
public final class Chore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chore.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    private final String job;
    private final ScheduledExecutorService thread;
    private final Future<?> repeating;
    private boolean failing;

    /** The job begins a sentence in the log, as "Indexing for search" does. */
    public Chore(String threadName, String job, Duration first, Duration pause, Runnable task) {
        this.job = job;
        thread = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                .setNameFormat(threadName)
                .setDaemon(true)
                .build());
        repeating = thread.scheduleWithFixedDelay(
                () -> run(task), first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void run(Runnable task) {
        try {
            task.run();
            if (failing) {
                LOG.info("{} works again", job);
            }
            failing = false;
        } catch (RuntimeException | LinkageError e) {
            if (!failing && !thread.isShutdown()) {
                LOG.warn("{} failed, and will be tried again: {}", job, Accounts.maskAll(e.toString()));
            }
            failing = true;
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
        repeating.cancel(true);
        if (!Uninterruptibles.awaitTerminationUninterruptibly(thread, STOP_WAIT)) {
            LOG.warn("{} still waits for the database; it ends when that call does", job);
        }
    }
}
