package io.h2h.core.camel;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTrackerCustomizer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the routes of every {@link RoutesBuilder} service in the context for as long as the service is there. */
public final class ContributedRoutes implements ServiceTrackerCustomizer<RoutesBuilder, List<RouteDefinition>> {
    private static final Logger LOG = LoggerFactory.getLogger(ContributedRoutes.class);

    private final BundleContext bundleContext;
    private final ModelCamelContext camel;

    public ContributedRoutes(BundleContext bundleContext, CamelContext camel) {
        this.bundleContext = bundleContext;
        this.camel = (ModelCamelContext) camel;
    }

    @Override
    public synchronized List<RouteDefinition> addingService(ServiceReference<RoutesBuilder> reference) {
        List<RouteDefinition> before = List.copyOf(camel.getRouteDefinitions());
        try {
            camel.addRoutes(bundleContext.getService(reference));
            return addedSince(before);
        } catch (Exception | LinkageError e) {
            LOG.error("The routes of {} cannot start", reference.getBundle(), e);
            remove(addedSince(before));
            return List.of();
        }
    }

    @Override
    public void modifiedService(ServiceReference<RoutesBuilder> reference, List<RouteDefinition> routes) {}

    @Override
    public synchronized void removedService(ServiceReference<RoutesBuilder> reference, List<RouteDefinition> routes) {
        // A newer version of the bundle may have replaced a route under the same id; that one stays.
        remove(routes.stream().filter(camel.getRouteDefinitions()::contains).toList());
        bundleContext.ungetService(reference);
    }

    private List<RouteDefinition> addedSince(List<RouteDefinition> before) {
        return camel.getRouteDefinitions().stream()
                .filter(route -> !before.contains(route))
                .toList();
    }

    private void remove(List<RouteDefinition> routes) {
        try {
            camel.removeRouteDefinitions(routes);
        } catch (Exception e) {
            LOG.error("Routes could not be removed", e);
        }
    }
}
