package io.h2h.flows;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.SettingsCheck;
import io.h2h.flows.language.Jsonata;
import io.h2h.flows.run.Failures;
import io.h2h.flows.state.FlowTables;
import io.h2h.host.config.Definition;
import io.h2h.host.config.DefinitionCheck;
import io.h2h.host.config.Definitions;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.operator.FlowStatistics;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers each flow as a step, and keeps their state moving. Until there is a flow, it loads and asks nothing. */
@Component(service = {})
public final class Flows {
    private static final Logger LOG = LoggerFactory.getLogger(Flows.class);
    private static final Duration TICK = Duration.ofMillis(500);
    private static final int TICKS_PER_SWEEP = 120;
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final BundleContext bundle;
    private final Definitions definitions;
    private final Workshop workshop;
    private final Completions completions;
    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(Threads.named("h2h-flows"));
    private final Set<String> offered = ConcurrentHashMap.newKeySet();
    private final List<ServiceRegistration<?>> services = new CopyOnWriteArrayList<>();
    private long ticks;
    private boolean failing;

    @Reference(
            target = "(" + Extension.NAME + "=" + Jsonata.NAME + ")",
            cardinality = ReferenceCardinality.OPTIONAL,
            policy = ReferencePolicy.DYNAMIC,
            policyOption = ReferencePolicyOption.GREEDY)
    private volatile @Nullable TransformEngine jsonata;

    @Activate
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with its executor.
    public Flows(
            BundleContext bundle,
            @Reference Database database,
            @Reference Definitions definitions,
            @Reference ThisNode node) {
        this.bundle = bundle;
        this.definitions = definitions;
        workshop = new Workshop(
                Suppliers.memoize(() -> FlowTables.migrated(database)),
                () -> engine().orElseThrow(
                                () -> new GatewayException(ErrorCode.SYS_001, "The JSONata engine is not installed.")));
        completions = new Completions(workshop, definitions, node);
        register(
                new FlowCheck(workshop, this::engine),
                Map.of(Extension.NAME, Definition.Kind.FLOW.name()),
                DefinitionCheck.class);
        register(workshop.statistics(), Map.of(), FlowStatistics.class);
        offerSteps();
        clock.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Deactivate
    void deactivate() {
        clock.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(clock, PATIENCE)) {
            clock.shutdownNow();
        }
        // The host lets each step's calls end before this returns.
        services.forEach(ServiceRegistration::unregister);
        try (workshop) {
            if (!offered.isEmpty()) {
                completions.stop(PATIENCE);
            }
        } catch (GatewayException e) {
            LOG.warn("Aggregations that end with a stop stay open: {}", e.getMessage());
        }
    }

    private Optional<TransformEngine> engine() {
        return Optional.ofNullable(jsonata);
    }

    private void tick() {
        try {
            offerSteps();
            if (!offered.isEmpty()) {
                completions.look();
                if (++ticks % TICKS_PER_SWEEP == 0) {
                    workshop.stopIdle();
                    workshop.database().run(FlowTables::sweep);
                }
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warn("The flows' state cannot be looked after: {}", Failures.describe(e));
            }
            failing = true;
        }
    }

    /** A removed flow stays on offer, since files that arrived under it still need it. */
    private void offerSteps() {
        for (String name : definitions.everNamed(Definition.Kind.FLOW)) {
            if (offered.add(name)) {
                register(
                        new FlowStep(name, workshop),
                        Map.of(Extension.STEP_CODE, name),
                        Processor.class,
                        SettingsCheck.class);
            }
        }
    }

    private void register(Object service, Map<String, String> properties, Class<?>... types) {
        String[] names = Stream.of(types).map(Class::getName).toArray(String[]::new);
        services.add(bundle.registerService(names, service, FrameworkUtil.asDictionary(properties)));
    }
}
