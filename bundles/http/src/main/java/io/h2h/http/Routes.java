package io.h2h.http;

import com.google.common.base.CharMatcher;
import io.h2h.host.http.HttpPaths;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.Version;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The paths that bundles serve. A path stays known for a while after its handler has gone, so that requests can wait. */
@Component(service = Routes.class)
public final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);
    private static final Duration KEPT_WITHOUT_HANDLER = Duration.ofSeconds(15);
    private static final Set<String> ACCESSES = Set.of(HttpPaths.PARTNERS, HttpPaths.ANYONE, HttpPaths.OPERATORS);

    /**
     * One handler of one path.
     *
     * @param handler null once it is leaving or gone
     * @param keptUntil when a route with no handler is forgotten
     */
    record Route(
            String path,
            String access,
            Version version,
            Request.@Nullable Handler handler,
            Underway underway,
            Instant keptUntil) {
        boolean covers(String requested) {
            return requested.startsWith(path)
                    && (requested.length() == path.length() || requested.charAt(path.length()) == '/');
        }

        boolean isForgotten() {
            return handler == null && keptUntil.isBefore(Instant.now());
        }

        Route vacantFor(Duration time) {
            return new Route(
                    path, access, version, null, underway, Instant.now().plus(time));
        }
    }

    /** The lower version first: one that is installed beside it may not have been checked yet. */
    private static final Comparator<Route> PRECEDENCE = Comparator.<Route>comparingInt(
                    route -> -route.path().length())
            .thenComparing(route -> route.handler() == null)
            .thenComparing(Route::version);

    private volatile List<Route> routes = List.of();

    @Reference(
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC,
            target = "(" + HttpPaths.PATH + "=*)",
            unbind = "remove")
    void bind(Request.Handler handler, ServiceReference<Request.Handler> service) {
        Object paths = service.getProperty(HttpPaths.PATH);
        String access = Objects.toString(service.getProperty(HttpPaths.ACCESS), HttpPaths.PARTNERS);
        add(
                handler,
                paths instanceof String[] many ? List.of(many) : List.of(paths.toString()),
                access,
                service.getBundle().getVersion());
    }

    synchronized void add(Request.Handler handler, List<String> paths, String access, Version version) {
        if (!ACCESSES.contains(access)) {
            LOG.error("{} is not served: its access must be one of {}", paths, ACCESSES);
            return;
        }
        Underway underway = new Underway();
        publish(Stream.concat(
                routes.stream(),
                paths.stream()
                        .map(path -> new Route(
                                CharMatcher.is('/').trimTrailingFrom(path),
                                access,
                                version,
                                handler,
                                underway,
                                Instant.MAX))));
    }

    /** Returns when the handler's requests have ended, while its classes can still be used. */
    void remove(Request.Handler handler) {
        for (Route route : routes) {
            if (handler.equals(route.handler())) {
                vacate(route.underway(), DRAIN_LIMIT.plus(KEPT_WITHOUT_HANDLER));
                int left = route.underway().drain(Duration.ZERO, DRAIN_LIMIT);
                if (left > 0) {
                    LOG.warn("The handler of {} stops with {} requests under way", route.path(), left);
                }
                vacate(route.underway(), KEPT_WITHOUT_HANDLER);
                return;
            }
        }
    }

    @Nullable
    Route find(String path, Set<String> accesses) {
        for (Route route : routes) {
            if (route.covers(path) && accesses.contains(route.access()) && !route.isForgotten()) {
                return route;
            }
        }
        return null;
    }

    private synchronized void vacate(Underway of, Duration time) {
        publish(routes.stream().map(route -> route.underway().equals(of) ? route.vacantFor(time) : route));
    }

    private void publish(Stream<Route> next) {
        routes = next.filter(route -> !route.isForgotten()).sorted(PRECEDENCE).toList();
    }
}
