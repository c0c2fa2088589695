package io.h2h.core;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.core.camel.ContributedRoutes;
import io.h2h.core.camel.ServiceScheme;
import io.h2h.core.intake.FileReception;
import io.h2h.core.intake.Rehearsal;
import io.h2h.core.meter.Meters;
import io.h2h.core.operator.HostOperations;
import io.h2h.core.operator.StoredVersions;
import io.h2h.core.partner.Desk;
import io.h2h.core.partner.KeyedUploads;
import io.h2h.core.port.Ports;
import io.h2h.core.posting.PostingOptions;
import io.h2h.core.registry.OfferWatch;
import io.h2h.core.registry.PinnedProviders;
import io.h2h.core.registry.StepRegistry;
import io.h2h.core.single.SingleSubmissions;
import io.h2h.core.step.Host;
import io.h2h.core.work.Workers;
import io.h2h.host.background.Chore;
import io.h2h.host.channel.Reception;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.operator.Measurements;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.Rehearsals;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Versions;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.Uploads;
import io.h2h.host.step.CoreProviders;
import io.h2h.store.Database;
import io.h2h.store.key.KeyIndex;
import io.h2h.store.payment.RecentGroups;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.util.tracker.ServiceTracker;

/** Starts the host once Camel, the database and the configuration are there, and stops it in order. */
@Component(
        immediate = true,
        service = {})
public final class Gateway {
    private static final Duration DEFAULT_STEP_LIMIT = Duration.ofSeconds(60);

    private static final Duration KEYS_PAUSE = Duration.ofMillis(250);

    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("h2h-worker-%d")
            .setDaemon(true)
            .build());
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setNameFormat("h2h-timer")
            .setDaemon(true)
            .build());
    /** What to undo at the end, the last thing first. */
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    @Activate
    public Gateway(
            BundleContext context,
            @Reference(target = "(h2h.host=true)") CamelContext camel,
            @Reference Database database,
            @Reference ConfigResolver config,
            @Reference StepRegistry registry)
            throws Exception {
        String node = NodeIdentity.establish(
                Objects.requireNonNullElse(context.getProperty("h2h.node"), "node"),
                Path.of(context.getProperty("karaf.data")),
                database);
        Duration stepLimit = Optional.ofNullable(context.getProperty("h2h.stepLimitSeconds"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(DEFAULT_STEP_LIMIT);
        Host host = new Host(
                camel,
                database,
                new KeyIndex(),
                new RecentGroups(),
                config,
                registry,
                new Meters(),
                Clock.systemUTC(),
                node,
                threads,
                stepLimit,
                stopping::get);
        started.push(new Chore(
                "h2h-keys",
                "Reading duplicate keys",
                KEYS_PAUSE,
                KEYS_PAUSE,
                () -> host.keys().catchUp(database)));
        StoredVersions versions = new StoredVersions(host);
        everySecond(versions::refresh);

        started.push(() -> ServiceScheme.removeAll(camel));
        started.push(registry.onArrival(() -> ServiceScheme.addMissing(camel, registry))::run);
        ServiceScheme.addMissing(camel, registry);
        ServiceTracker<?, ?> routes =
                new ServiceTracker<>(context, RoutesBuilder.class, new ContributedRoutes(context, camel));
        routes.open();
        started.push(routes::close);

        Ports ports = new Ports(registry, threads);
        started.push(ports);
        started.push(registry.onArrival(ports::refresh)::run);
        everySecond(ports::refresh);

        Workers workers = new Workers(host);
        workers.start(new PostingOptions(
                Boolean.parseBoolean(context.getProperty("h2h.sandbox")),
                Boolean.parseBoolean(context.getProperty("h2h.synchronousStandby"))));
        started.push(() -> {
            stopping.set(true);
            workers.stop(OfferWatch.DRAIN_LIMIT);
        });
        publish(context, ThisNode.class, host);
        publish(context, CoreProviders.class, new PinnedProviders(registry));
        publish(context, Measurements.class, host.meters());
        publish(context, Versions.class, versions);
        publish(context, Rehearsals.class, new Rehearsal(host));
        publish(context, Operations.class, new HostOperations(host));
        Reception reception = new FileReception(host, workers::fileReceived);
        publish(context, Reception.class, reception);
        publish(context, Uploads.class, new KeyedUploads(database, reception));
        publish(context, PartnerDesk.class, new Desk(host));
        publish(context, SinglePayments.class, new SingleSubmissions(host, workers::hurry));
    }

    @Deactivate
    void stop() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
        timer.shutdown();
        threads.shutdown();
    }

    private <T> void publish(BundleContext context, Class<T> type, T service) {
        started.push(context.registerService(type, service, null)::unregister);
    }

    private void everySecond(Runnable task) {
        Future<?> repeating = timer.scheduleWithFixedDelay(task, 0, 1, TimeUnit.SECONDS);
        started.push(() -> repeating.cancel(false));
    }
}
