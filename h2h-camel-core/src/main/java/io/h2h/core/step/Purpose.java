package io.h2h.core.step;

import java.util.Set;

/**
 * Why steps run.
 *
 * @param dryRun nothing will be stored, posted or delivered
 * @param rehearsed versions, as {@code bundle/version}, that stand in for the live ones
 */
public record Purpose(boolean dryRun, Set<String> rehearsed) {
    public static final Purpose LIVE = new Purpose(false, Set.of());
    public static final Purpose DRY_RUN = new Purpose(true, Set.of());
}
