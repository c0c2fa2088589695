package io.h2h.core.camel;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTrackerCustomizer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the routes of every {@link RouteBuilder} that is registered as a {@link RoutesBuilder} service in the context for
 * as long as the service is there. A route's id can be taken over only by another version of its bundle.
 */
public final class ContributedRoutes
        implements ServiceTrackerCustomizer<RoutesBuilder, ContributedRoutes.Contribution> {
    private static final Logger LOG = LoggerFactory.getLogger(ContributedRoutes.class);

    /** The routes of one service. */
    public record Contribution(String bundle, List<RouteDefinition> routes) {}

    private final BundleContext bundleContext;
    private final ModelCamelContext camel;
    private final List<Contribution> present = new ArrayList<>();

    public ContributedRoutes(BundleContext bundleContext, CamelContext camel) {
        this.bundleContext = bundleContext;
        this.camel = (ModelCamelContext) camel;
    }

    @Override
    public synchronized Contribution addingService(ServiceReference<RoutesBuilder> reference) {
        Contribution contribution = new Contribution(reference.getBundle().getSymbolicName(), new ArrayList<>());
        try {
            RouteBuilder builder = (RouteBuilder) bundleContext.getService(reference);
            List<RouteDefinition> routes = builder.configureRoutes(camel).getRoutes();
            routes.forEach(route -> requireFreeId(route, contribution.bundle()));
            contribution.routes().addAll(routes);
            camel.addRoutes(builder);
            present.add(contribution);
        } catch (Exception | LinkageError e) {
            LOG.error("The routes of {} cannot start", reference.getBundle(), e);
            remove(contribution);
        }
        return contribution;
    }

    @Override
    public void modifiedService(ServiceReference<RoutesBuilder> reference, Contribution contribution) {}

    @Override
    public synchronized void removedService(ServiceReference<RoutesBuilder> reference, Contribution contribution) {
        present.remove(contribution);
        remove(contribution);
        bundleContext.ungetService(reference);
    }

    private void requireFreeId(RouteDefinition route, String bundle) {
        RouteDefinition holder = route.getId() == null ? null : camel.getRouteDefinition(route.getId());
        if (holder != null && routesOf(bundle).noneMatch(holder::equals)) {
            throw new IllegalArgumentException("The route id '" + route.getId() + "' belongs to another bundle");
        }
    }

    /** Routes that a newer version has replaced stay, and those that this one had replaced come back. */
    private void remove(Contribution contribution) {
        try {
            camel.removeRouteDefinitions(contribution.routes().stream()
                    .filter(camel.getRouteDefinitions()::contains)
                    .toList());
            for (RouteDefinition other : routesOf(contribution.bundle()).toList()) {
                if (camel.getRouteDefinition(other.getId()) == null) {
                    camel.addRouteDefinition(other);
                }
            }
        } catch (Exception e) {
            LOG.error("The routes of {} could not be taken out", contribution.bundle(), e);
        }
    }

    private Stream<RouteDefinition> routesOf(String bundle) {
        return present.stream()
                .filter(other -> other.bundle().equals(bundle))
                .flatMap(other -> other.routes().stream());
    }
}
