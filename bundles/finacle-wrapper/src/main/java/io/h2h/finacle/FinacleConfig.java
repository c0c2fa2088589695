package io.h2h.finacle;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything in {@code etc/io.h2h.finacle.cfg}, checked, with its secrets read. */
record FinacleConfig(
        Endpoint endpoint,
        RequestWriter requests,
        ErrorMap errors,
        @Nullable Duration longestProcessingTime) {
    private static final String LONGEST = "longestProcessingTime";
    private static final List<String> CONTAINER_PREFIXES =
            List.of("service.", "component.", "osgi.", "felix.", "org.apache.", ":");

    static FinacleConfig read(Map<String, ?> properties) {
        Map<String, Object> general = new LinkedHashMap<>();
        Map<String, Object> errorCodes = new LinkedHashMap<>();
        new TreeMap<>(properties).forEach((key, value) -> {
            if (CONTAINER_PREFIXES.stream().noneMatch(key::startsWith)) {
                Object plain = value instanceof Object[] many
                        ? List.of(many)
                        : value.toString().strip();
                (key.startsWith(ErrorMap.PREFIX) ? errorCodes : general).put(key, plain);
            }
        });
        Settings settings = new Settings(general);
        settings.allowOnly(
                Stream.of(Endpoint.KEYS, Tls.KEYS, RequestWriter.KEYS, List.of(LONGEST, ErrorMap.PREFIX + "CODE"))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        return new FinacleConfig(
                Endpoint.read(settings),
                new RequestWriter(settings),
                ErrorMap.read(new Settings(errorCodes)),
                longestProcessingTime(settings));
    }

    private static @Nullable Duration longestProcessingTime(Settings settings) {
        if (!settings.has(LONGEST)) {
            return null;
        }
        Duration time = settings.duration(LONGEST, Duration.ZERO);
        if (time.isZero()) {
            throw new InvalidSetting(LONGEST, "must be more than zero");
        }
        return time;
    }
}
