package io.h2h.shell.upgrade;

import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.karaf.features.BundleInfo;
import org.apache.karaf.features.FeatureEvent;
import org.apache.karaf.features.FeaturesListener;
import org.apache.karaf.features.RepositoryEvent;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says why a jar or a KAR does not fit the API, where Karaf would only print its resolver's trail. */
@Component(immediate = true)
public final class RefusalWatch implements Refusals, FeaturesListener {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalWatch.class);
    /** They list hundreds of bundles that are not on the node, and no plugin. */
    private static final List<String> CONTAINER_REPOSITORIES = List.of("mvn:org.apache.", "mvn:org.ops4j.");

    private final RunningApi api = RunningApi.current();
    private final Map<URI, List<Refusal>> byRepository = new ConcurrentHashMap<>();
    private final BundleListener onArrival = this::inspect;
    private final BundleContext context;

    @Activate
    public RefusalWatch(BundleContext context) {
        this.context = context;
        context.addBundleListener(onArrival);
        ofInstalledBundles().forEach(RefusalWatch::log);
    }

    @Deactivate
    void stop() {
        context.removeBundleListener(onArrival);
    }

    @Override
    public List<Refusal> all() {
        return Stream.concat(
                        ofInstalledBundles(), byRepository.values().stream().flatMap(List::stream))
                .distinct()
                .toList();
    }

    @Override
    public void repositoryEvent(RepositoryEvent event) {
        URI uri = event.getRepository().getURI();
        if (event.getType() == RepositoryEvent.EventType.RepositoryRemoved) {
            byRepository.remove(uri);
        } else if (CONTAINER_REPOSITORIES.stream().noneMatch(uri.toString()::startsWith)) {
            List<Refusal> refusals = Arrays.stream(event.getRepository().getFeatures())
                    .flatMap(feature -> feature.getBundles().stream())
                    .map(BundleInfo::getLocation)
                    .distinct()
                    .filter(location -> context.getBundle(location) == null)
                    .flatMap(location -> refusalAt(location).stream())
                    .toList();
            refusals.forEach(RefusalWatch::log);
            byRepository.put(uri, refusals);
        }
    }

    @Override
    public void featureEvent(FeatureEvent event) {
        // A feature that does not fit is never installed, so it causes no event.
    }

    private Optional<Refusal> refusalAt(String location) {
        try {
            return api.refuse(BundleManifest.at(location));
        } catch (UpgradeFailure e) {
            LOG.debug("Not checked against the API: {}", e.getMessage());
            return Optional.empty();
        }
    }

    private Stream<Refusal> ofInstalledBundles() {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getState() == Bundle.INSTALLED)
                .flatMap(bundle -> api.refuse(BundleManifest.of(bundle)).stream());
    }

    private void inspect(BundleEvent event) {
        if (event.getType() == BundleEvent.INSTALLED || event.getType() == BundleEvent.UPDATED) {
            api.refuse(BundleManifest.of(event.getBundle())).ifPresent(RefusalWatch::log);
        }
    }

    private static void log(Refusal refusal) {
        LOG.error("Refused: {}", refusal.reason());
    }
}
