package io.h2h.blueprint;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.osgi.framework.Bundle;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** All plugins that have routes, and which version of each may fetch work. */
@Component(service = Deployments.class)
public final class Deployments {
    /** Components arrive as bundles, as services and from the host itself; no one event tells of them all. */
    private static final long REVIEW_MILLIS = 500;

    private final CamelContext camel;
    private final List<Deployment> all = new CopyOnWriteArrayList<>();
    private final Map<String, Deployment> fetchers = new ConcurrentHashMap<>();
    private final ScheduledExecutorService reviewer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "h2h-blueprint-routes"));

    @Activate
    @SuppressWarnings("FutureReturnValueIgnored") // A deployment reports its own failures.
    public Deployments(@Reference(target = "(h2h.host=true)") CamelContext camel) {
        this.camel = camel;
        reviewer.scheduleWithFixedDelay(
                () -> all.forEach(Deployment::review), REVIEW_MILLIS, REVIEW_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Deactivate
    void close() {
        reviewer.shutdown();
    }

    CamelContext camel() {
        return camel;
    }

    List<Deployment> all() {
        return all;
    }

    void add(Deployment deployment) {
        all.add(deployment);
    }

    void remove(Deployment deployment) {
        all.remove(deployment);
        stoppedFetching(deployment);
    }

    /**
     * True for the version that was installed first, once no other is still at it. So a candidate, or an upgrade that
     * may yet fail, takes no work from the version in service.
     */
    boolean mayFetch(Deployment deployment) {
        Bundle bundle = deployment.plugin().bundle();
        boolean first = all.stream()
                .map(other -> other.plugin().bundle())
                .noneMatch(other -> other.getSymbolicName().equals(bundle.getSymbolicName())
                        && other.getBundleId() < bundle.getBundleId());
        return first && deployment.equals(fetchers.computeIfAbsent(bundle.getSymbolicName(), name -> deployment));
    }

    void stoppedFetching(Deployment deployment) {
        fetchers.values().remove(deployment);
    }

    /** The other version that fetches in this one's place. */
    Optional<String> fetcherBeside(Deployment deployment) {
        return Optional.ofNullable(fetchers.get(deployment.plugin().bundle().getSymbolicName()))
                .filter(fetcher -> !fetcher.equals(deployment))
                .map(fetcher -> fetcher.plugin().origin());
    }
}
