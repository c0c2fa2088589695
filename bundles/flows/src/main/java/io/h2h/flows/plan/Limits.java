package io.h2h.flows.plan;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.time.Duration;

/** What one flow may use. */
public record Limits(
        int groups,
        Duration groupLife,
        int groupSize,
        int rounds,
        int recipients,
        Duration delay,
        int sortSize,
        int resequenceSize,
        int tapQueue,
        int bodyBytes,
        int chunkBytes,
        int zipEntries,
        long zipBytes,
        int steps,
        Duration keep) {

    static Limits of(Place limits) {
        limits.allowOnly("groups groupLife groupSize rounds recipients delay sortSize resequenceSize tapQueue bodyBytes"
                + " chunkBytes zipEntries zipBytes steps keep");
        return new Limits(
                limits.count("groups", 10_000, 1_000_000),
                limits.time("groupLife", Duration.ofMinutes(5), Duration.ofDays(30)),
                limits.count("groupSize", 10_000, 1_000_000),
                limits.count("rounds", 10_000, 1_000_000),
                limits.count("recipients", 1_000, 100_000),
                limits.time("delay", Duration.ofHours(1), Duration.ofDays(1)),
                limits.count("sortSize", 100_000, 10_000_000),
                limits.count("resequenceSize", 10_000, 1_000_000),
                limits.count("tapQueue", 1_000, 100_000),
                limits.count("bodyBytes", 8 << 20, 256 << 20),
                limits.count("chunkBytes", 64 << 10, 8 << 20),
                limits.count("zipEntries", 1_000, 10_000),
                limits.read(settings -> settings.number("zipBytes", 2L << 30, 1, 1L << 40)),
                limits.count("steps", 1_000_000, Integer.MAX_VALUE - 1),
                limits.time("keep", Duration.ofDays(90), Duration.ofDays(3_660)));
    }

    /** The named error for a limit that a message has reached. */
    public static GatewayException reached(String limit, Object value) {
        return new GatewayException(ErrorCode.SYS_008, "The flow's limit '" + limit + "' of " + value + " is reached.");
    }
}
