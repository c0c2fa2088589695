package io.h2h.blueprint;

import io.h2h.api.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;
import org.apache.camel.util.URISupport;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Every route of this node, for operators. A refusal is an {@link IllegalArgumentException}. */
@Component(service = Routes.class)
public final class Routes {
    /** The owner of the routes that cannot be stopped. */
    public static final String HOST = "host";

    private static final String HOST_PREFIX = "h2h-";

    private final Deployments deployments;
    private final CamelContext camel;

    @Activate
    public Routes(@Reference Deployments deployments) {
        this.deployments = deployments;
        this.camel = deployments.camel();
    }

    public List<RouteInfo> list() {
        Map<String, RouteInfo> byId = new TreeMap<>();
        camel.getRoutes().forEach(route -> byId.put(route.getId(), describe(route)));
        deployments.all().forEach(deployment -> deployment.describe().forEach(route -> byId.put(route.id(), route)));
        return List.copyOf(byId.values());
    }

    public RouteInfo stop(String id) throws Exception {
        RouteInfo route = find(id);
        if (route.owner().equals(HOST)) {
            throw new IllegalArgumentException("The route " + id + " is the host's own and cannot be stopped.");
        }
        Optional<Deployment> deployment = deploymentOf(route);
        if (deployment.isPresent()) {
            deployment.get().stop(id);
        } else {
            camel.getRouteController().stopRoute(id);
        }
        return find(id);
    }

    public RouteInfo start(String id) throws Exception {
        Optional<Deployment> deployment = deploymentOf(find(id));
        if (deployment.isPresent()) {
            deployment.get().start(id);
        } else {
            camel.getRouteController().startRoute(id);
        }
        return find(id);
    }

    private RouteInfo find(String id) {
        return list().stream()
                .filter(route -> route.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no route " + Problem.quote(id) + "; h2h:routes lists them."));
    }

    private Optional<Deployment> deploymentOf(RouteInfo route) {
        return deployments.all().stream()
                .filter(deployment -> deployment.plugin().origin().equals(route.owner()))
                .findFirst();
    }

    private RouteInfo describe(Route route) {
        ServiceStatus status = camel.getRouteController().getRouteStatus(route.getId());
        return new RouteInfo(
                route.getId(),
                route.getId().startsWith(HOST_PREFIX) ? HOST : "service",
                URISupport.sanitizeUri(route.getEndpoint().getEndpointUri()),
                (status == null ? ServiceStatus.Stopped : status).name().toLowerCase(Locale.ROOT),
                "");
    }
}
