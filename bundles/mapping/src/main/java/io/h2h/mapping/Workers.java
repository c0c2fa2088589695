package io.h2h.mapping;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** All three engines: a few workers, started when a spec needs one and ended when they have long been idle. */
@Component(
        immediate = true,
        service = {TransformEngine.class, Workers.class},
        property = {Extension.NAME + "=jolt", Extension.NAME + "=jsonata", Extension.NAME + "=xslt"})
public final class Workers implements TransformEngine, AutoCloseable {
    private static final int MAX_WORKERS =
            Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors()));
    private static final Duration MAX_WAIT = Duration.ofSeconds(25);
    /** After this a worker is not needed or, since it enforces far shorter limits itself, is frozen. */
    private static final Duration MAX_SILENCE = Duration.ofMinutes(5);

    private static final long SWEEP_SECONDS = 30;

    private final Supplier<String> classPath;
    private final Semaphore turns = new Semaphore(MAX_WORKERS, true);
    private final Deque<Worker> idle = new ArrayDeque<>();
    private final Set<Worker> all = new HashSet<>();
    private @Nullable ScheduledExecutorService sweeper;
    private boolean closed;

    private interface Work<T> {
        T on(Worker worker) throws IOException;
    }

    @Activate
    public Workers(BundleContext context) {
        this(() -> WorkerFiles.unpack(context.getBundle()));
    }

    Workers(Supplier<String> classPath) {
        this.classPath = Suppliers.memoize(classPath::get);
    }

    @Override
    public void check(TransformSpec spec) {
        run(worker -> worker.compile(spec));
    }

    @Override
    public List<@Nullable Object> applyToEach(
            TransformSpec spec, List<? extends @Nullable Object> inputs, Map<String, ?> variables) {
        return run(worker -> worker.apply(spec, inputs, variables));
    }

    @Deactivate
    @Override
    public synchronized void close() {
        closed = true;
        all.forEach(Worker::end);
        if (sweeper != null) {
            sweeper.shutdownNow();
        }
    }

    private <T> T run(Work<T> work) {
        try {
            if (!turns.tryAcquire(MAX_WAIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new GatewayException(ErrorCode.SYS_002, "All transform engines are busy.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new GatewayException(ErrorCode.SYS_002, "The wait for a transform engine was interrupted.", e);
        }
        try {
            Worker worker = take();
            try {
                return work.on(worker);
            } finally {
                giveBack(worker);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new GatewayException(ErrorCode.SYS_002, "The transform engine could not start, or has stopped.", e);
        } finally {
            turns.release();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is ended with its executor.
    private synchronized Worker take() throws IOException {
        if (closed) {
            throw new IOException("The bundle has stopped");
        }
        for (Worker worker = idle.poll(); worker != null; worker = idle.poll()) {
            if (worker.isUsable()) {
                return worker;
            }
            all.remove(worker);
        }
        if (sweeper == null) {
            sweeper = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("h2h-mapping")
                    .setDaemon(true)
                    .build());
            sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_SECONDS, SWEEP_SECONDS, TimeUnit.SECONDS);
        }
        Worker fresh = new Worker(classPath.get());
        all.add(fresh);
        return fresh;
    }

    /** The last one used is the next, so that it is warm and the others can end. */
    private synchronized void giveBack(Worker worker) {
        if (worker.isUsable()) {
            idle.push(worker);
        } else {
            worker.end();
            all.remove(worker);
        }
    }

    private synchronized void sweep() {
        all.stream()
                .filter(worker -> worker.sinceLastCall().compareTo(MAX_SILENCE) > 0)
                .forEach(Worker::end);
    }
}
