package io.h2h.shell.upgrade;

import com.google.common.base.Joiner;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.karaf.features.Feature;

/**
 * What moving to one version of a feature would change.
 *
 * @param replaced the feature's other installed versions, lowest first
 * @param anchors dependencies that Karaf would move to a higher known version unless they are asked for by name
 * @param arriving the target's bundles that the replaced versions lack; some may be installed already
 * @param restarting those that would have to restart, which is an obstacle unless they are the feature's own
 * @param obstacles why it must not be done
 */
record Plan(
        Feature target,
        List<Feature> replaced,
        Set<Feature> anchors,
        List<BundleId> arriving,
        List<BundleId> leaving,
        List<BundleId> restarting,
        List<String> obstacles) {

    List<String> describe(boolean keepsOld) {
        String from = replaced.stream().map(Feature::getVersion).collect(Collectors.joining(", "));
        return List.of(
                target.getName() + ": " + (from.isEmpty() ? "none" : from) + " -> " + target.getVersion(),
                "Install: " + listed(arriving),
                "Remove:  " + listed(keepsOld ? List.of() : leaving),
                "Restart: " + listed(restarting));
    }

    private static String listed(List<BundleId> bundles) {
        return bundles.isEmpty() ? "nothing" : Joiner.on(", ").join(bundles);
    }
}
