package io.h2h.core.registry;

import io.h2h.api.Extension;
import io.h2h.store.version.Choices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;
import org.osgi.util.tracker.ServiceTrackerCustomizer;

/** Feeds the registry from the OSGi services of one kind. A service that leaves is held until it has drained. */
final class OfferTracker implements ServiceTrackerCustomizer<Object, List<Offer>> {
    private final BundleContext context;
    private final StepRegistry registry;
    private final Kind kind;

    private OfferTracker(BundleContext context, StepRegistry registry, Kind kind) {
        this.context = context;
        this.registry = registry;
        this.kind = kind;
    }

    static ServiceTracker<Object, List<Offer>> of(BundleContext context, StepRegistry registry, Kind kind)
            throws InvalidSyntaxException {
        String filter = "(&(objectClass=" + kind.type().getName() + ")(" + kind.nameProperty() + "=*))";
        return new ServiceTracker<>(context, context.createFilter(filter), new OfferTracker(context, registry, kind));
    }

    @Override
    public List<Offer> addingService(ServiceReference<Object> reference) {
        Object service = context.getService(reference);
        Bundle bundle = reference.getBundle();
        if (service == null || bundle == null) {
            return List.of();
        }
        List<String> partners = values(reference.getProperty(Extension.PARTNER));
        List<Offer> offers = new ArrayList<>();
        for (String name : values(reference.getProperty(kind.nameProperty()))) {
            for (String partner : partners) {
                offers.add(new Offer(kind, name, partner, bundle.getSymbolicName(), bundle.getVersion(), service));
            }
        }
        offers.forEach(registry::add);
        return offers;
    }

    @Override
    public void modifiedService(ServiceReference<Object> reference, List<Offer> offers) {}

    @Override
    public void removedService(ServiceReference<Object> reference, List<Offer> offers) {
        Bundle bundle = reference.getBundle();
        List<Offer> leaving = offers;
        if (bundle != null && bundle.getState() == Bundle.STOPPING) {
            // All at once, while the bundle's other services still work: a call that has begun may yet need them.
            String origin = Choices.origin(bundle.getSymbolicName(), bundle.getVersion());
            leaving = registry.all().stream()
                    .filter(offer -> offer.origin().equals(origin))
                    .toList();
        }
        registry.withdraw(leaving.stream().filter(offer -> !offer.isGone()).toList());
        context.ungetService(reference);
    }

    private static List<String> values(@Nullable Object property) {
        if (property instanceof Object[] array) {
            return values(Arrays.asList(array));
        }
        if (property instanceof Collection<?> many) {
            return many.stream().map(String::valueOf).toList();
        }
        return List.of(property == null ? "" : property.toString());
    }
}
