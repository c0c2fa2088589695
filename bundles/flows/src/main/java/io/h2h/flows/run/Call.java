package io.h2h.flows.run;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.plan.Plan;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * One call of a flow: for a group of payments, for a file, or for a completed aggregation. Nothing that it starts is
 * still at work when it ends, so no message is ever in memory alone.
 */
public final class Call {
    private static final long LOOK_MILLIS = 100;

    private final Plan plan;
    private final String partnerId;
    private final Supplier<Database> database;
    private final AtomicInteger underWay = new AtomicInteger();
    private final AtomicInteger deedsUnderWay = new AtomicInteger();
    private final AtomicReference<@Nullable RuntimeException> halt = new AtomicReference<>();
    private final Map<String, Backlog> backlogs = new ConcurrentHashMap<>();
    private int[] tally = {};

    /** Messages that a step keeps back while more may come. */
    public interface Backlog {
        /** Sends all on their way; false if there were none. */
        boolean flush();
    }

    public Call(Plan plan, String partnerId, Supplier<Database> database) {
        this.plan = plan;
        this.partnerId = partnerId;
        this.database = database;
    }

    public Plan plan() {
        return plan;
    }

    public String partnerId() {
        return partnerId;
    }

    /** Where a call that stays on one thread counts its steps; empty for any other. */
    public int[] tally() {
        return tally;
    }

    public void keepTally(int slots) {
        tally = new int[slots];
    }

    /** Ends the call with a failure that no step can catch. Each step that is yet to run is skipped. */
    public RuntimeException halt(RuntimeException reason) {
        halt.compareAndSet(null, reason);
        return reason;
    }

    public boolean isHalted() {
        return halt.get() != null;
    }

    public <T> T inDatabase(Function<Transaction, T> work) {
        try {
            return database.get().call(work::apply);
        } catch (GatewayException e) {
            throw e.problem().code() == ErrorCode.SYS_004 ? halt(e) : e;
        }
    }

    public <B extends Backlog> B backlog(String step, Class<B> type, Supplier<B> first) {
        return type.cast(backlogs.computeIfAbsent(step, unused -> first.get()));
    }

    /** For work that starts messages and may block: it gets a thread, so that the caller can let go meanwhile. */
    public void runAside(ExecutorService threads, Runnable launch, Runnable whileWaiting) {
        Map<String, String> logContext = MDC.getCopyOfContextMap();
        begin();
        Future<?> task = threads.submit(() -> {
            MDC.setContextMap(logContext == null ? new HashMap<>() : logContext);
            try {
                launch.run();
                drain(1);
            } catch (RuntimeException | Error e) {
                halt(e instanceof RuntimeException failure ? failure : new IllegalStateException(e));
            } finally {
                MDC.clear();
                end();
            }
        });
        // What has left the gateway is waited for even after a halt, so that its result is recorded.
        while (isHalted() ? deedsUnderWay.get() > 0 : underWay.get() > 0) {
            try {
                whileWaiting.run();
            } catch (RuntimeException e) {
                halt(e);
            }
            pause(0);
        }
        task.cancel(isHalted());
        throwIfHalted();
    }

    /** For a flow that never waits. */
    public void run(Runnable launch) {
        launch.run();
        drain(0);
        throwIfHalted();
    }

    /** Runs something that must not be cut short. */
    <T> T deed(Supplier<T> work) {
        deedsUnderWay.incrementAndGet();
        try {
            throwIfHalted();
            return work.get();
        } finally {
            deedsUnderWay.decrementAndGet();
        }
    }

    void begin() {
        underWay.incrementAndGet();
    }

    void end() {
        if (underWay.decrementAndGet() <= 1 && plan.hasOutsideEffects()) {
            synchronized (this) {
                notifyAll();
            }
        }
    }

    private void drain(int own) {
        do {
            while (underWay.get() > own && !isHalted()) {
                pause(own);
            }
        } while (!isHalted() && backlogs.values().stream().anyMatch(Backlog::flush));
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void pause(int own) {
        try {
            if (underWay.get() > own || isHalted()) {
                wait(LOOK_MILLIS);
            }
        } catch (InterruptedException e) {
            halt(new IllegalStateException("The flow was interrupted", e));
        }
    }

    public void throwIfHalted() {
        RuntimeException reason = halt.get();
        if (reason != null) {
            throw reason;
        }
    }
}
