package io.h2h.shell.upgrade;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.karaf.features.Feature;
import org.apache.karaf.features.FeatureState;
import org.apache.karaf.features.FeaturesService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has Karaf install and remove features, and refresh nothing. */
record Provisioning(FeaturesService karaf) {
    private static final Logger LOG = LoggerFactory.getLogger(Provisioning.class);

    /** Also starts a feature that {@code kar:install --no-start} left installed. */
    void start(Plan plan) {
        Feature target = plan.target();
        try {
            if (!karaf.isRequired(target) || !plan.anchors().isEmpty()) {
                karaf.installFeatures(ids(Sets.union(Set.of(target), plan.anchors())), options());
            }
            if (karaf.getState(target.getId()) != FeatureState.Started) {
                karaf.updateFeaturesState(
                        Map.of(FeaturesService.ROOT_REGION, Map.of(target.getId(), FeatureState.Started)), options());
            }
        } catch (Exception e) {
            Throwable cause = e.getSuppressed().length > 0 ? e.getSuppressed()[0] : e;
            throw new UpgradeFailure("Karaf could not install it", cause);
        }
    }

    void remove(List<Feature> features) {
        Set<String> ids = ids(features.stream().filter(karaf::isRequired).toList());
        try {
            if (!ids.isEmpty()) {
                karaf.uninstallFeatures(ids, options());
            }
        } catch (Exception e) {
            if (features.stream().anyMatch(karaf::isRequired)) {
                throw new UpgradeFailure("Karaf could not remove " + String.join(", ", ids), e);
            }
            LOG.warn("{} is removed, but another bundle does not start", ids, e);
        }
    }

    private static Set<String> ids(Collection<Feature> features) {
        return features.stream().map(Feature::getId).collect(Collectors.toSet());
    }

    private static EnumSet<FeaturesService.Option> options() {
        return EnumSet.of(FeaturesService.Option.NoAutoRefreshBundles);
    }
}
