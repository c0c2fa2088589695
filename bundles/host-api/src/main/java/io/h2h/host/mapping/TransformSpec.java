package io.h2h.host.mapping;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.time.Duration;
import java.util.List;

/**
 * A program for a {@link TransformEngine}. Equal specs share one compilation.
 *
 * @param engine the engine's name: {@code jolt}, {@code jsonata} or {@code xslt}
 * @param timeLimit processor time for one input
 */
public record TransformSpec(String engine, String text, Duration timeLimit) {
    public static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(2);
    /** The keys under which a transform or an ack template holds programs. */
    public static final List<String> KEYS = List.of("spec", "totals", "header", "payment", "footer");

    private static final Duration MIN_TIME_LIMIT = Duration.ofMillis(100);
    private static final Duration MAX_TIME_LIMIT = Duration.ofSeconds(20);

    /** The program under {@code key} in a definition's settings, with their {@code engine} and {@code timeLimit}. */
    public static TransformSpec of(Settings settings, String key) {
        Duration limit = settings.duration("timeLimit", DEFAULT_TIME_LIMIT);
        if (limit.compareTo(MIN_TIME_LIMIT) < 0 || limit.compareTo(MAX_TIME_LIMIT) > 0) {
            throw new InvalidSetting("timeLimit", "must be from 100ms to 20s");
        }
        return new TransformSpec(settings.choice("engine", "", "jolt", "jsonata", "xslt"), settings.text(key), limit);
    }
}
