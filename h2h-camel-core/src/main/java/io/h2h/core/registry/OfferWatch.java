package io.h2h.core.registry;

import io.h2h.store.version.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Publishes the {@link StepRegistry} and keeps it fed. It needs nothing, so it sees every later bundle start: until a
 * bundle has registered all its services, none of them serves, or a file could be refused for want of its format.
 */
@Component(
        immediate = true,
        service = {})
public final class OfferWatch {
    /** Longer than the default time-out of a call to core banking, so that stopping leaves nothing in doubt. */
    public static final Duration DRAIN_LIMIT = Duration.ofSeconds(45);

    private final StepRegistry registry = new StepRegistry(DRAIN_LIMIT);
    private final Map<Long, Runnable> starting = new ConcurrentHashMap<>();
    private final List<ServiceTracker<?, ?>> trackers = new ArrayList<>();
    private final BundleListener onStarting = (SynchronousBundleListener) this::holdWhileStarting;
    // Not synchronous, so it runs after Declarative Services has acted on the same event.
    private final BundleListener onStarted = this::admitWhenStarted;
    private final ServiceRegistration<StepRegistry> registration;

    @Activate
    public OfferWatch(BundleContext context) throws InvalidSyntaxException {
        context.addBundleListener(onStarted);
        context.addBundleListener(onStarting);
        for (Kind kind : Kind.values()) {
            trackers.add(OfferTracker.of(context, registry, kind));
        }
        trackers.forEach(ServiceTracker::open);
        registration = context.registerService(StepRegistry.class, registry, null);
    }

    @Deactivate
    void stop(BundleContext context) {
        registration.unregister();
        trackers.forEach(ServiceTracker::close);
        context.removeBundleListener(onStarting);
        context.removeBundleListener(onStarted);
    }

    private void holdWhileStarting(BundleEvent event) {
        Bundle bundle = event.getBundle();
        if (event.getType() == BundleEvent.STARTING) {
            starting.computeIfAbsent(
                    bundle.getBundleId(),
                    id -> registry.holdBack(Choices.origin(bundle.getSymbolicName(), bundle.getVersion())));
        } else if (event.getType() == BundleEvent.STOPPED) {
            admit(bundle);
        }
    }

    private void admitWhenStarted(BundleEvent event) {
        if (event.getType() == BundleEvent.STARTED) {
            admit(event.getBundle());
        }
    }

    private void admit(Bundle bundle) {
        Optional.ofNullable(starting.remove(bundle.getBundleId())).ifPresent(Runnable::run);
    }
}
