package io.h2h.core;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.core.camel.ContributedRoutes;
import io.h2h.core.camel.ServiceScheme;
import io.h2h.core.intake.FileReception;
import io.h2h.core.operator.HostOperations;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.OfferTracker;
import io.h2h.core.registry.StepRegistry;
import io.h2h.core.step.Host;
import io.h2h.core.work.Workers;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.operator.Operations;
import io.h2h.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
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
    /** Longer than the default time-out of a call to core banking, so that stopping leaves nothing in doubt. */
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(45);

    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("h2h-worker-%d")
            .setDaemon(true)
            .build());
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final Deque<ServiceTracker<?, ?>> trackers = new ArrayDeque<>();
    private final List<ServiceRegistration<?>> services = new ArrayList<>();
    private final CamelContext camel;
    private final Workers workers;

    @Activate
    public Gateway(
            BundleContext context,
            @Reference(target = "(h2h.host=true)") CamelContext camel,
            @Reference Database database,
            @Reference ConfigResolver config)
            throws Exception {
        this.camel = camel;
        StepRegistry registry = new StepRegistry(DRAIN_LIMIT);
        String node = Objects.requireNonNullElse(context.getProperty("h2h.node"), "node");
        Host host = new Host(camel, database, config, registry, Clock.systemUTC(), node, threads, stopping::get);
        registry.onArrival(() -> ServiceScheme.addMissing(camel, registry));
        for (Kind kind : Kind.values()) {
            trackers.add(OfferTracker.of(context, registry, kind));
        }
        trackers.add(new ServiceTracker<>(context, RoutesBuilder.class, new ContributedRoutes(context, camel)));
        trackers.forEach(ServiceTracker::open);
        workers = new Workers(host);
        workers.start(Boolean.parseBoolean(context.getProperty("h2h.sandbox")));
        services.add(context.registerService(Operations.class, new HostOperations(host), null));
        services.add(context.registerService(Reception.class, new FileReception(host, workers::fileReceived), null));
    }

    @Deactivate
    void stop() throws Exception {
        services.forEach(ServiceRegistration::unregister);
        stopping.set(true);
        workers.stop(DRAIN_LIMIT);
        trackers.descendingIterator().forEachRemaining(ServiceTracker::close);
        ServiceScheme.removeAll(camel);
        threads.shutdown();
    }
}
