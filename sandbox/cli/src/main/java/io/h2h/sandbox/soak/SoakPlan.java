package io.h2h.sandbox.soak;

import java.time.Duration;
import java.util.List;

/**
 * How long a soak is.
 *
 * @param quiet how long files are timed with no swaps, after the warm-up
 * @param timed whether too long a pause is a breach
 */
public record SoakPlan(long seed, int swaps, Duration warmUp, Duration quiet, boolean timed) {
    static final String PLUGIN = "h2h-example-plugin";
    static final List<String> BUNDLES = List.of(
            "h2h-security",
            "h2h-transform",
            "h2h-validation",
            "h2h-finacle-wrapper",
            "h2h-ack-nack",
            "h2h-file-adapter",
            "h2h-mailbox",
            PLUGIN);

    private static final int MAX_SWAPS = 1000;

    public SoakPlan {
        if (swaps < 2 || swaps > MAX_SWAPS || swaps % 2 != 0) {
            throw new IllegalArgumentException(
                    "--swaps must be an even number from 2 to " + MAX_SWAPS + ", not " + swaps);
        }
    }

    public static SoakPlan whole(long seed, int swaps) {
        return new SoakPlan(seed, swaps, Duration.ofSeconds(30), Duration.ofSeconds(30), true);
    }

    /** Each bundle up and back once. */
    public static SoakPlan brief(long seed) {
        return new SoakPlan(seed, 2 * BUNDLES.size(), Duration.ofSeconds(1), Duration.ofSeconds(2), false);
    }
}
