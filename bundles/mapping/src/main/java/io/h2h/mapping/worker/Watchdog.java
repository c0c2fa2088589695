package io.h2h.mapping.worker;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Watches the processor time of the thread that made it, so that a busy machine fails no spec. */
final class Watchdog {
    private static final long PERIOD_MILLIS = 25;
    /** What all the inputs of one call may take beyond the limit for one, so that no file keeps a worker for long. */
    private static final Duration CALL_ALLOWANCE = Duration.ofSeconds(10);

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long watched = Thread.currentThread().getId();
    private final Consumer<String> alarm;

    private Duration limit = Duration.ZERO;
    private long callStart;
    private long inputStart;
    private boolean inputIsNew;

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the process ends.
    Watchdog(Consumer<String> alarm) {
        this.alarm = alarm;
        Executors.newSingleThreadScheduledExecutor(task -> {
                    Thread thread = new Thread(task, "watchdog");
                    thread.setDaemon(true);
                    return thread;
                })
                .scheduleWithFixedDelay(this::look, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    synchronized void startCall(Duration perInput) {
        limit = perInput;
        callStart = -1;
        inputIsNew = true;
    }

    /** Reads no clock, since that costs as much as a small spec. */
    synchronized void startInput() {
        inputIsNew = true;
    }

    synchronized void rest() {
        limit = Duration.ZERO;
    }

    private synchronized void look() {
        if (limit.isZero()) {
            return;
        }
        try {
            long now = threads.getThreadCpuTime(watched);
            callStart = callStart < 0 ? now : callStart;
            inputStart = inputIsNew ? now : inputStart;
            inputIsNew = false;
            if (now - inputStart > limit.toNanos()) {
                alarm.accept("it takes longer than its time limit of " + limit.toMillis() + " ms");
            } else if (now - callStart > limit.toNanos() + CALL_ALLOWANCE.toNanos()) {
                alarm.accept("it takes more than " + CALL_ALLOWANCE.toSeconds() + " s for one group of records");
            }
        } catch (OutOfMemoryError e) {
            // The spec has filled the heap. It fails next, or else this looks again.
            inputIsNew = false;
        }
    }
}
