package io.h2h.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What an operator wrote for a step or a channel. Values are text, lists or nested maps; numbers stay text until they
 * are asked for, so {@code 0010} keeps its zeros. Each getter throws {@link InvalidSetting} for a value of the wrong kind.
 */
public record Settings(Map<String, Object> values) {
    public static final Settings NONE = new Settings(Map.of());

    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})\\s*(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    public Settings {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public String text(String key) {
        Object value = values.get(key);
        if (value == null) {
            throw new InvalidSetting(key, "is required");
        }
        return asText(key, value);
    }

    public String text(String key, String fallback) {
        return has(key) ? text(key) : fallback;
    }

    public long number(String key, long fallback, long min, long max) {
        String text = text(key, Long.toString(fallback));
        if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
            throw new InvalidSetting(key, "must be a whole number from " + min + " to " + max);
        }
        return Long.parseLong(text);
    }

    public boolean flag(String key, boolean fallback) {
        return Boolean.parseBoolean(choice(key, Boolean.toString(fallback), "true", "false"));
    }

    /** One of {@code allowed}, in whatever case it was typed. */
    public String choice(String key, String fallback, String... allowed) {
        String text = text(key, fallback);
        return Arrays.stream(allowed)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InvalidSetting(key, "must be one of " + String.join(", ", allowed)));
    }

    /** A time such as {@code 500ms}, {@code 30s}, {@code 5m}, {@code 2h} or {@code 10d}. */
    public Duration duration(String key, Duration fallback) {
        if (!has(key)) {
            return fallback;
        }
        Matcher parts = DURATION.matcher(text(key));
        if (!parts.matches()) {
            throw new InvalidSetting(key, "must be a number with a unit: ms, s, m, h or d");
        }
        return Duration.of(Long.parseLong(parts.group(1)), requireNonNull(UNITS.get(parts.group(2))));
    }

    /** A list; a single value counts as a list of one, and none as an empty one. */
    public List<String> list(String key) {
        Object value = values.getOrDefault(key, List.of());
        List<?> items = value instanceof List<?> many ? many : List.of(value);
        return items.stream().map(item -> asText(key, item)).toList();
    }

    /** A nested map; empty when there is none. */
    public Settings section(String key) {
        if (!(values.getOrDefault(key, Map.of()) instanceof Map<?, ?> nested)) {
            throw new InvalidSetting(key, "must hold names and values");
        }
        Map<String, Object> copy = new LinkedHashMap<>();
        nested.forEach((name, value) -> copy.put(String.valueOf(name), value));
        return new Settings(copy);
    }

    /** Refuses any other key, since a misspelt one would silently leave its default in force. */
    public void allowOnly(String... keys) {
        for (String key : values.keySet()) {
            if (!List.of(keys).contains(key)) {
                throw new InvalidSetting(
                        key,
                        keys.length == 0
                                ? "is not known; there are no settings here"
                                : "is not known; use " + String.join(", ", keys));
            }
        }
    }

    private static String asText(String key, Object value) {
        if (value instanceof Map || value instanceof List) {
            throw new InvalidSetting(key, "must be a single value");
        }
        return value.toString();
    }
}
