package io.h2h.fileadapter;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one channel's polls, never two at once. Between them it holds no thread. */
final class PollSchedule {
    private final Runnable poll;
    private final Duration interval;
    private final ScheduledExecutorService timer;
    private final Executor threads;
    private @Nullable ScheduledFuture<?> next;
    private Duration pauseAfterThis;
    private boolean running;
    private boolean stopped;

    PollSchedule(Runnable poll, Duration interval, ScheduledExecutorService timer, Executor threads) {
        this.poll = poll;
        this.interval = interval;
        this.timer = timer;
        this.threads = threads;
        pauseAfterThis = interval;
    }

    /** Brings the next poll forward. During a poll, the time counts from its end. */
    synchronized void pollWithin(Duration time) {
        if (stopped) {
            return;
        }
        if (running) {
            pauseAfterThis = time.compareTo(pauseAfterThis) < 0 ? time : pauseAfterThis;
        } else if (time.isZero()) {
            begin();
        } else if (next == null || next.getDelay(TimeUnit.NANOSECONDS) > time.toNanos()) {
            cancelNext();
            next = timer.schedule(this::begin, Math.min(time.toNanos(), interval.toNanos()), TimeUnit.NANOSECONDS);
        }
    }

    synchronized void stop() {
        stopped = true;
        cancelNext();
    }

    private synchronized void begin() {
        if (running || stopped) {
            return;
        }
        cancelNext();
        pauseAfterThis = interval;
        threads.execute(this::run);
        running = true;
    }

    private void run() {
        try {
            poll.run();
        } finally {
            end();
        }
    }

    private synchronized void end() {
        running = false;
        pollWithin(pauseAfterThis);
    }

    private void cancelNext() {
        if (next != null) {
            next.cancel(false);
            next = null;
        }
    }
}
