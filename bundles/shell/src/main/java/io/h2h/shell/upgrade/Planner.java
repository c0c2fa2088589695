package io.h2h.shell.upgrade;

import com.google.common.collect.Sets;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.karaf.features.Dependency;
import org.apache.karaf.features.Feature;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;

/** Works out one {@link Plan} from manifests and wiring, and changes nothing. */
final class Planner {
    private static final Set<String> CORE =
            Set.of("h2h-camel-core", "h2h-camel-runtime", "h2h-api", "h2h-host-api", "h2h-store", "h2h-config");
    private static final List<String> CLASS_SPACE =
            List.of(BundleRevision.PACKAGE_NAMESPACE, BundleRevision.BUNDLE_NAMESPACE, BundleRevision.HOST_NAMESPACE);

    private final BundleContext context;
    private final Catalogue catalogue;
    private final Feature target;
    private final List<Feature> replaced;
    private final Set<BundleId> restarting = new LinkedHashSet<>();
    private final Set<String> obstacles = new LinkedHashSet<>();

    Planner(BundleContext context, Catalogue catalogue, Feature target) {
        this.context = context;
        this.catalogue = catalogue;
        this.target = target;
        replaced = catalogue.versionsOf(target.getName()).stream()
                .filter(feature ->
                        !feature.equals(target) && catalogue.installed().contains(feature))
                .toList();
    }

    Plan plan() {
        Set<Feature> others = catalogue.closure(Sets.filter(catalogue.required(), this::isAnother)).stream()
                .filter(this::isAnother)
                .collect(Collectors.toSet());
        Set<String> staying = catalogue.bundleLocations(others);
        List<BundleManifest> before = ownBundles(replaced, staying);
        List<BundleManifest> after = ownBundles(List.of(target), staying);
        List<BundleManifest> arriving = without(after, before);
        List<BundleId> leaving = ids(without(before, after));

        arriving.forEach(this::checkArriving);
        leaving.forEach(bundle -> checkLeaving(bundle, leaving));
        checkOtherFeatures(others, staying);
        if (obstacles.isEmpty()) {
            checkDependents(others);
        }
        before.forEach(bundle -> updatedByHand(bundle.id(), after).ifPresent(restarting::add));
        Set<Feature> anchors = others.stream()
                .filter(feature -> !catalogue.required().contains(feature)
                        && catalogue.installed().contains(feature)
                        && catalogue.versionsOf(feature.getName()).size() > 1)
                .collect(Collectors.toSet());
        return new Plan(
                target, replaced, anchors, ids(arriving), leaving, List.copyOf(restarting), List.copyOf(obstacles));
    }

    private List<BundleManifest> ownBundles(List<Feature> features, Set<String> staying) {
        return Sets.difference(catalogue.bundleLocations(catalogue.closure(features)), staying).stream()
                .map(BundleManifest::at)
                .toList();
    }

    private void checkDependents(Set<Feature> others) {
        for (Feature other : others) {
            for (Dependency dependency : other.getDependencies()) {
                if (dependency.getName().equals(target.getName())
                        && (!Catalogue.fits(dependency, target)
                                || !catalogue.required().containsAll(replaced))) {
                    obstacles.add(
                            "The installed " + target.getName() + " belongs to the feature " + other.getId() + ".");
                }
            }
        }
    }

    private void checkOtherFeatures(Set<Feature> others, Set<String> staying) {
        for (Feature needed : Sets.difference(catalogue.closure(List.of(target)), catalogue.installed())) {
            others.stream()
                    .filter(other -> other.getName().equals(needed.getName()))
                    .forEach(other -> obstacles.add(target.getId() + " needs " + needed.getId()
                            + ", which would replace " + other.getId() + "."));
        }
        for (String location : staying) {
            Bundle bundle = context.getBundle(location);
            if (bundle != null && BundleManifest.of(bundle).usesGateway()) {
                updatedByHand(BundleManifest.at(location).id(), List.of()).ifPresent(updated -> {
                    restarting.add(updated);
                    obstacles.add(
                            updated + " was put in by bundle:update, and Karaf would go back to " + location + ".");
                });
            }
        }
    }

    /** Karaf undoes a {@code bundle:update} whenever any feature is installed or removed. */
    private Optional<BundleId> updatedByHand(BundleId declared, List<BundleManifest> expected) {
        return declared.findIn(context).isPresent()
                ? Optional.empty()
                : installedAs(declared.name())
                        .filter(id -> !ids(expected).contains(id))
                        .findFirst();
    }

    private void checkArriving(BundleManifest bundle) {
        RunningApi.current().refuse(bundle).ifPresent(refusal -> obstacles.add(refusal.reason()));
        checkReplaceable(bundle.id());
        if (!bundle.host().isEmpty() && replaced.stream().noneMatch(old -> hasBundle(old, bundle.host()))) {
            installedAs(bundle.host()).forEach(host -> mustRestart(host, "take the fragment " + bundle.id()));
        }
    }

    private boolean hasBundle(Feature feature, String name) {
        return feature.getBundles().stream()
                .anyMatch(bundle ->
                        BundleManifest.at(bundle.getLocation()).id().name().equals(name));
    }

    private void checkLeaving(BundleId bundle, List<BundleId> leaving) {
        checkReplaceable(bundle);
        bundle.findIn(context).map(found -> found.adapt(BundleWiring.class)).stream()
                .flatMap(wiring ->
                        CLASS_SPACE.stream().flatMap(namespace -> wiring.getProvidedWires(namespace).stream()))
                .map(wire -> BundleId.of(wire.getRequirer().getBundle()))
                .filter(user -> !leaving.contains(user))
                .forEach(user -> mustRestart(user, "let go of " + bundle));
    }

    private void checkReplaceable(BundleId bundle) {
        if (CORE.contains(bundle.name()) || bundle.name().startsWith("org.apache.karaf.")) {
            installedAs(bundle.name()).forEach(restarting::add);
            obstacles.add("The core would restart; it is upgraded by restarting the nodes one at a time.");
        } else if (bundle.name().equals(context.getBundle().getSymbolicName())) {
            obstacles.add("The console cannot replace itself; use feature:install --upgrade.");
        }
    }

    private void mustRestart(BundleId bundle, String why) {
        restarting.add(bundle);
        obstacles.add(bundle + " would have to restart to " + why + ".");
    }

    private Stream<BundleId> installedAs(String name) {
        return Arrays.stream(context.getBundles())
                .map(BundleId::of)
                .filter(id -> id.name().equals(name));
    }

    private boolean isAnother(Feature feature) {
        return !feature.getName().equals(target.getName());
    }

    private static List<BundleManifest> without(List<BundleManifest> all, List<BundleManifest> some) {
        return all.stream().filter(bundle -> !ids(some).contains(bundle.id())).toList();
    }

    private static List<BundleId> ids(List<BundleManifest> bundles) {
        return bundles.stream().map(BundleManifest::id).distinct().toList();
    }
}
