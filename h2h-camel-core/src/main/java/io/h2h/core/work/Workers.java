package io.h2h.core.work;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.api.Headers;
import io.h2h.core.posting.PostingOptions;
import io.h2h.core.posting.PostingPhase;
import io.h2h.core.step.Host;
import io.h2h.store.Database;
import io.h2h.store.file.FileIds;
import io.h2h.store.node.NodeTable;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.ProducerTemplate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** This node's workers: they claim due work, keep their leases alive, and let go of it when the node stops. */
public final class Workers {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);
    private static final int RENEWALS_PER_LEASE = 5;

    private final Host host;
    private final ErrorPolicy errors;
    private final ProducerTemplate routes;
    private final Dispatcher intake;
    private final Dispatcher posting;
    private final Dispatcher reports;
    private Runnable stopListening = () -> {};
    private final AtomicBoolean wakePending = new AtomicBoolean();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setNameFormat("h2h-leases")
            .setDaemon(true)
            .build());

    public Workers(Host host) {
        this.host = host;
        this.errors = new ErrorPolicy(host);
        this.routes = host.camel().createProducerTemplate();
        this.intake = new Dispatcher(host, WorkKind.INTAKE, claim -> work(FileRoutes.EXECUTE, claim));
        this.posting = new Dispatcher(host, WorkKind.POSTING, claim -> work(FileRoutes.EXECUTE, claim));
        this.reports = new Dispatcher(host, WorkKind.REPORTS, claim -> work(FileRoutes.FINALIZE, claim));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    public void start(PostingOptions options) throws Exception {
        host.camel()
                .addRoutes(new FileRoutes(
                        host,
                        new PostingPhase(host, options, posting::isCrowded),
                        kind -> (kind == WorkKind.POSTING ? posting : reports).wake(),
                        intake::isOutOfTurn));
        stopListening = host.registry().onArrival(this::wakeWaiting);
        wakeWaiting();
        long every = WorkQueue.LEASE.toMillis() / RENEWALS_PER_LEASE;
        timer.scheduleWithFixedDelay(this::renewLeases, every, every, TimeUnit.MILLISECONDS);
        dispatchers().forEach(host.threads()::execute);
    }

    public void fileReceived() {
        intake.wake();
    }

    /**
     * Takes a file through intake and posting on the caller's thread, ahead of the queue, since somebody waits for it.
     * What cannot be done so is left to the workers.
     */
    public void hurry(long fileId) {
        if (!intake.runOutOfTurn(fileId) || !posting.runOutOfTurn(fileId)) {
            dispatchers().forEach(Dispatcher::wake);
        }
    }

    /** Call it once the host is stopping. */
    public void stop(Duration limit) throws Exception {
        dispatchers().forEach(Dispatcher::wake);
        for (Dispatcher dispatcher : dispatchers()) {
            if (!dispatcher.awaitEnd(limit)) {
                LOG.warn("Some work did not end in {}; its claims will lapse", limit);
            }
        }
        stopListening.run();
        timer.shutdownNow();
        routes.stop();
        for (String id : FileRoutes.IDS) {
            host.camel().getRouteController().stopRoute(id, 1, TimeUnit.SECONDS);
            host.camel().removeRoute(id);
        }
    }

    private void work(String route, Claim claim) {
        long arrivals = host.registry().arrivals();
        try {
            Exception failure = routes.send(route, exchange -> exchange.getIn().setBody(claim))
                    .getException();
            if (failure != null) {
                errors.handle(claim, failure, arrivals);
            }
        } catch (RuntimeException e) {
            LOG.warn(
                    "File {} could not be put back, so its claim will lapse: {}",
                    FileIds.text(claim.fileId()),
                    e.getMessage());
        } finally {
            MDC.remove(Headers.CORRELATION_ID);
        }
    }

    /** On the timer's thread, since the caller is a bundle that is starting. */
    private void wakeWaiting() {
        if (!wakePending.getAndSet(true) && !timer.isShutdown()) {
            timer.execute(() -> {
                wakePending.set(false);
                tolerantly(WorkQueue::wakeWaiting);
                dispatchers().forEach(Dispatcher::wake);
            });
        }
    }

    private void renewLeases() {
        List<Claim> active = dispatchers().stream()
                .flatMap(dispatcher -> dispatcher.active().stream())
                .toList();
        tolerantly(tx -> {
            NodeTable.beat(tx, host.node());
            WorkQueue.renew(tx, active);
        });
    }

    private void tolerantly(Database.Task<RuntimeException> task) {
        try {
            host.database().run(task);
        } catch (RuntimeException e) {
            LOG.warn("The work queue cannot be kept up: {}", e.getMessage());
        }
    }

    private List<Dispatcher> dispatchers() {
        return List.of(intake, posting, reports);
    }
}
