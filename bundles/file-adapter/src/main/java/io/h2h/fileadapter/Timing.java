package io.h2h.fileadapter;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.channel.DetachedSignatures;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When an inbox is looked at, and how long an unchanged file is left there.
 *
 * @param stableFor for a file whose framing does not state its end
 * @param gracePeriod for one that is cut short, or that nothing can judge
 * @param signatureWait for a file or a detached signature that is alone; empty if the channel does not pair them
 */
record Timing(Duration pollInterval, Duration stableFor, Duration gracePeriod, Optional<Duration> signatureWait) {
    private static final Duration SHORTEST = Duration.ofMillis(10);
    private static final Duration LONGEST = Duration.ofDays(7);

    /** The settings that {@link #of} reads, and a channel's own. */
    static String[] keysAnd(String... own) {
        return Stream.concat(
                        Stream.of(own),
                        Stream.of(
                                "pollInterval",
                                "stableFor",
                                "gracePeriod",
                                DetachedSignatures.ENABLED,
                                DetachedSignatures.WAIT))
                .toArray(String[]::new);
    }

    static Timing of(Settings settings) {
        return new Timing(
                duration(settings, "pollInterval", Duration.ofSeconds(30)),
                duration(settings, "stableFor", Duration.ofSeconds(30)),
                duration(settings, "gracePeriod", Duration.ofMinutes(10)),
                DetachedSignatures.waitOf(settings));
    }

    static Duration duration(Settings settings, String key, Duration fallback) {
        Duration value = settings.duration(key, fallback);
        if (value.compareTo(SHORTEST) < 0 || value.compareTo(LONGEST) > 0) {
            throw new InvalidSetting(key, "must be from 10ms to 7d");
        }
        return value;
    }
}
