package io.h2h.shell.upgrade;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.felix.utils.version.VersionCleaner;
import org.apache.felix.utils.version.VersionRange;
import org.apache.karaf.features.BundleInfo;
import org.apache.karaf.features.Dependency;
import org.apache.karaf.features.Feature;
import org.apache.karaf.features.FeaturesService;
import org.osgi.framework.Version;

/** The features that Karaf knows at one moment, and how they depend on each other. */
final class Catalogue {
    private static final Comparator<Feature> BY_VERSION = Comparator.comparing(Catalogue::versionOf);

    private final List<Feature> known;
    private final Set<Feature> installed;
    private final Set<Feature> required;

    Catalogue(FeaturesService karaf) {
        try {
            known = List.of(karaf.listFeatures());
            installed = ImmutableSet.copyOf(karaf.listInstalledFeatures());
            required = ImmutableSet.copyOf(karaf.listRequiredFeatures());
        } catch (Exception e) {
            throw new UpgradeFailure("Karaf cannot list its features", e);
        }
    }

    Feature find(String name, String version) {
        return versionsOf(name).stream()
                .filter(feature -> feature.getVersion().equals(version))
                .findFirst()
                .orElseThrow(() -> new UpgradeFailure("The feature " + name + "/" + version + " is unknown on this node"
                        + " (known versions: "
                        + versionsOf(name).stream().map(Feature::getVersion).toList()
                        + "). Add its repository with feature:repo-add, or its KAR with kar:install --no-start."));
    }

    /** Lowest first. */
    List<Feature> versionsOf(String name) {
        return known.stream()
                .filter(feature -> feature.getName().equals(name))
                .sorted(BY_VERSION)
                .toList();
    }

    Set<Feature> installed() {
        return installed;
    }

    /** Those that are installed for their own sake. */
    Set<Feature> required() {
        return required;
    }

    /** With all that they depend on. An installed version is taken where it fits, and otherwise the highest. */
    Set<Feature> closure(Collection<Feature> roots) {
        Set<Feature> all = new LinkedHashSet<>();
        Deque<Feature> open = new ArrayDeque<>(roots);
        while (!open.isEmpty()) {
            Feature feature = open.pop();
            if (all.add(feature)) {
                for (Dependency dependency : feature.getDependencies()) {
                    versionsOf(dependency.getName()).stream()
                            .filter(candidate -> fits(dependency, candidate))
                            .max(Comparator.<Feature, Boolean>comparing(installed::contains)
                                    .thenComparing(BY_VERSION))
                            .filter(chosen -> !dependency.isDependency() || installed.contains(chosen))
                            .ifPresent(open::add);
                }
            }
        }
        return all;
    }

    /** Leaves out those that Karaf installs only if nothing else provides their packages. */
    Set<String> bundleLocations(Collection<Feature> features) {
        return features.stream()
                .flatMap(feature -> Stream.concat(
                        feature.getBundles().stream(),
                        feature.getConditional().stream()
                                .filter(part -> part.getCondition().stream().allMatch(this::isMet))
                                .flatMap(part -> part.getBundles().stream())))
                .filter(bundle -> !bundle.isDependency() && !bundle.isBlacklisted())
                .map(BundleInfo::getLocation)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    static boolean fits(Dependency dependency, Feature feature) {
        return !dependency.hasVersion()
                || dependency.getVersion().equals("0.0.0")
                || new VersionRange(dependency.getVersion(), true).contains(versionOf(feature));
    }

    private boolean isMet(String condition) {
        return installed.stream()
                .anyMatch(feature -> condition.equals(feature.getName()) || condition.equals(feature.getId()));
    }

    private static Version versionOf(Feature feature) {
        return Version.parseVersion(VersionCleaner.clean(feature.getVersion()));
    }
}
