package io.h2h.sandbox.swap;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** One change of a bundle's version on a running node: up to the newer release, or back from it. */
public record Swap(Way way, Release shipped, Release newer, boolean up) {
    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final List<Way> RARE_WAYS = List.of(Way.BUNDLE_UPDATE, Way.KAR, Way.DEPLOY_FOLDER);

    /**
     * Each bundle up and back in turn, one time in three by a rare way. Each time it is a new version, since one that
     * was rolled back stays so. The copies are written into the folder.
     */
    public static List<Swap> inTurn(List<Release> bundles, int pairs, Path folder) throws IOException {
        List<Swap> swaps = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            Release shipped = bundles.get(pair % bundles.size());
            Release newer = shipped.newer(1 + pair / bundles.size(), folder);
            Way way = pair % 3 == 1 ? RARE_WAYS.get(pair / 3 % RARE_WAYS.size()) : Way.UPGRADE;
            swaps.add(new Swap(way, shipped, newer, true));
            swaps.add(new Swap(way, shipped, newer, false));
        }
        return swaps;
    }

    /** The release that serves afterwards. */
    public Release target() {
        return up ? newer : shipped;
    }

    /** Such as {@code h2h:rollback}. */
    public String means() {
        return way.label(up);
    }

    public String describe() {
        return shipped.name() + (up ? " up to " : " back to ") + target().version() + " by " + means();
    }

    /** Returns when the target is the bundle's only active version. */
    public void perform(Node node) throws IOException {
        if (up) {
            way.up(node, shipped, newer);
        } else {
            way.back(node, shipped, newer);
        }
        Set<String> wanted = Set.of(target().version());
        if (!Waiting.within(LIMIT, () -> busyVersions(node).equals(wanted))) {
            throw new IOException("after " + LIMIT.toSeconds() + " s, h2h:steps shows " + busyVersions(node));
        }
    }

    private Set<String> busyVersions(Node node) throws IOException {
        Set<String> versions = new TreeSet<>();
        for (JsonNode step : node.console().json("h2h:steps")) {
            if (step.path("bundle").asText().equals(shipped.name())
                    && Set.of("active", "draining").contains(step.path("state").asText())) {
                versions.add(step.path("version").asText());
            }
        }
        return versions;
    }
}
