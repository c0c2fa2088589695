package io.h2h.blueprint;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Accounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.support.ExchangeHelper;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.blueprint.container.ComponentDefinitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps those of a plugin's routes in the context that should be running, and no others. Blueprint creates this. Each
 * plugin has its own lock, so that one which drains slowly holds up no other.
 */
public final class Deployment {
    private static final Logger LOG = LoggerFactory.getLogger(Deployment.class);

    private final Deployments deployments;
    private final Plugin plugin;
    private final ModelCamelContext camel;
    private final SharedContext shared;
    private final ReentrantLock lock = new ReentrantLock();
    private final Set<String> stopped = ConcurrentHashMap.newKeySet();
    private final Map<String, ServiceRegistration<Processor>> published = new ConcurrentHashMap<>();
    private volatile List<String> missing = List.of();
    private volatile String failure = "";
    private boolean left;

    public Deployment(Deployments deployments, Plugin plugin) {
        this.deployments = deployments;
        this.plugin = plugin;
        CamelContext context = deployments.camel();
        this.camel = (ModelCamelContext) context;
        this.shared = new SharedContext(context);
        plugin.routes().stream().filter(route -> !route.autoStartup()).forEach(route -> stopped.add(route.id()));
    }

    /** Fails the Blueprint container if a route cannot start for any reason but a missing component. */
    public void join() {
        shared.bind(plugin.names());
        deployments.add(this);
        change(() -> {});
        if (!failure.isEmpty()) {
            leave();
            throw new ComponentDefinitionException(failure);
        }
    }

    public void leave() {
        change(() -> left = true);
        shared.forget(plugin.names(), plugin.bundle());
        deployments.remove(this);
    }

    Plugin plugin() {
        return plugin;
    }

    /** Notices components and other versions that have come or gone. */
    void review() {
        if (lock.tryLock()) {
            try {
                if (!left) {
                    settle();
                }
            } finally {
                lock.unlock();
            }
        }
    }

    void stop(String id) {
        change(() -> stopped.add(id));
    }

    void start(String id) {
        change(() -> {
            stopped.remove(id);
            failure = "";
        });
    }

    List<RouteInfo> describe() {
        return plugin.routes().stream().map(this::describe).toList();
    }

    private RouteInfo describe(PluginRoute route) {
        if (camel.getRoute(route.id()) != null) {
            return info(route, "started", "");
        }
        if (!failure.isEmpty()) {
            return info(route, "failed", failure);
        }
        if (stopped.contains(route.id())) {
            return info(route, "stopped", "");
        }
        if (!missing.isEmpty()) {
            return info(route, "waiting", "Missing component: " + String.join(", ", missing));
        }
        Optional<String> other = deployments.fetcherBeside(this).filter(origin -> route.fetchesWork());
        return other.map(origin -> info(route, "standby", "Takes over when " + origin + " leaves"))
                .orElseGet(() -> info(route, "waiting", "Starting"));
    }

    private RouteInfo info(PluginRoute route, String state, String detail) {
        return new RouteInfo(route.id(), plugin.origin(), route.from(), state, detail);
    }

    private void change(Runnable wish) {
        lock.lock();
        try {
            wish.run();
            settle();
        } finally {
            lock.unlock();
        }
    }

    private void settle() {
        try {
            if (!left) {
                lookForComponents();
            }
            boolean runs = !left && missing.isEmpty() && failure.isEmpty();
            boolean fetches = !left && deployments.mayFetch(this);
            keepOnly(plugin.routes().stream()
                    .filter(route -> runs && !stopped.contains(route.id()) && (fetches || !route.fetchesWork()))
                    .toList());
            if (!fetches) {
                deployments.stoppedFetching(this);
            }
            missing.forEach(shared::dropIfStale);
        } catch (Exception | LinkageError e) {
            if (failure.isEmpty()) {
                failure = Accounts.maskAll(String.valueOf(e.getMessage()));
                LOG.error("The routes of {} failed: {}", plugin.origin(), failure);
                // Takes out the ones that did start.
                settle();
            }
        }
    }

    private void lookForComponents() {
        List<String> absent = plugin.names().components().stream()
                .filter(scheme -> !shared.has(scheme))
                .toList();
        if (!absent.isEmpty() && !absent.equals(missing)) {
            LOG.warn("The routes of {} wait. Missing component: {}", plugin.origin(), String.join(", ", absent));
        }
        missing = absent;
    }

    /** Steps are withdrawn first and published last, so that a call finds all the routes that it needs. */
    private void keepOnly(List<PluginRoute> wanted) throws Exception {
        List<PluginRoute> unwanted = new ArrayList<>(plugin.routes());
        unwanted.removeAll(wanted);
        Collections.reverse(unwanted);
        unwanted.forEach(this::withdraw);
        for (PluginRoute route : unwanted) {
            if (camel.getRouteDefinition(route.id()) != null) {
                camel.removeRouteDefinition(camel.getRouteDefinition(route.id()));
            }
        }
        for (PluginRoute route : wanted) {
            if (camel.getRouteDefinition(route.id()) == null) {
                camel.addRouteDefinition(route.define(plugin.bundle()));
                LOG.info("The route {} has started", route.id());
            }
        }
        wanted.stream()
                .filter(route -> !route.service().isEmpty() && !published.containsKey(route.id()))
                .forEach(this::publish);
    }

    /** In the plugin's name, by which the host chooses among versions and names the step in traces. */
    private void publish(PluginRoute route) {
        Processor entry =
                requireNonNull(camel.getRoute(route.id())).getConsumer().getProcessor();
        Processor step = exchange -> {
            entry.process(exchange);
            // The exchange goes on to other steps, which a <stop/> here must not skip.
            exchange.setRouteStop(false);
            ExchangeHelper.prepareOutToIn(exchange);
        };
        published.put(
                route.id(),
                plugin.bundle()
                        .getBundleContext()
                        .registerService(Processor.class, step, FrameworkUtil.asDictionary(route.service())));
    }

    /** Returns when the host has drained the step's calls. */
    private void withdraw(PluginRoute route) {
        ServiceRegistration<Processor> registration = published.remove(route.id());
        try {
            if (registration != null) {
                registration.unregister();
            }
        } catch (IllegalStateException e) {
            LOG.debug("The framework has already withdrawn {}", route.id(), e);
        }
    }
}
