package io.h2h.flows.plan;

import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A map in a flow's document, with the path by which a complaint finds its line. */
public record Place(String path, Settings settings) {
    static Place of(String path, Object value) {
        if (!(value instanceof Map<?, ?>)) {
            throw new InvalidSetting(path, "must hold names and values");
        }
        return new Place(path, new Settings(Map.of(path, value)).section(path));
    }

    public boolean has(String key) {
        return settings.has(key);
    }

    public String text(String key) {
        return read(values -> values.text(key));
    }

    public String text(String key, String fallback) {
        return has(key) ? text(key) : fallback;
    }

    public boolean flag(String key, boolean fallback) {
        return read(values -> values.flag(key, fallback));
    }

    /** From 1 up. */
    public int count(String key, int fallback, int max) {
        return read(values -> values.number(key, fallback, 1, max)).intValue();
    }

    /** Above zero. As in Camel, a number alone is milliseconds. */
    public Duration time(String key, Duration fallback, Duration max) {
        if (!has(key)) {
            return fallback;
        }
        Duration time = text(key).matches("\\d{1,12}")
                ? Duration.ofMillis(Long.parseLong(text(key)))
                : read(values -> values.duration(key, fallback));
        if (time.isZero() || time.compareTo(max) > 0) {
            throw invalid(key, "must be above zero and at most " + max.toSeconds() + " s");
        }
        return time;
    }

    /** Empty if there is none. */
    public Place section(String key) {
        return new Place(pathOf(key), read(values -> values.section(key)));
    }

    Object value(String key) {
        Object value = settings.values().get(key);
        if (value == null) {
            throw invalid(key, "is required");
        }
        return value;
    }

    /** The map under a key, where a text alone stands for {@code {shorthandFor: text}}. */
    Place section(String key, String shorthandFor) {
        return value(key) instanceof String text
                ? new Place(pathOf(key), new Settings(Map.of(shorthandFor, text)))
                : section(key);
    }

    List<Place> items(String key) {
        if (!(value(key) instanceof List<?> items) || items.isEmpty()) {
            throw invalid(key, "must be a list that is not empty");
        }
        return IntStream.range(0, items.size())
                .mapToObj(index -> of(pathOf(key) + "/" + index, items.get(index)))
                .toList();
    }

    /** The name of the one entry, which must be among the choices. */
    String onlyKey(Collection<String> choices) {
        Set<String> keys = settings.values().keySet();
        if (keys.size() != 1) {
            throw new InvalidSetting(path, "must hold one name and not " + keys + "; check the indentation");
        }
        String key = keys.iterator().next();
        if (!choices.contains(key)) {
            throw invalid(key, "is not allowed here; use " + String.join(", ", choices));
        }
        return key;
    }

    /** The keys are parted by spaces. */
    void allowOnly(String keys) {
        read(values -> {
            values.allowOnly(words(keys).toArray(String[]::new));
            return true;
        });
    }

    <T> T read(Function<Settings, T> getter) {
        try {
            return getter.apply(settings);
        } catch (InvalidSetting e) {
            throw invalid(
                    e.key(), String.valueOf(e.getMessage()).substring(e.key().length() + "'' ".length()));
        }
    }

    InvalidSetting invalid(String key, String complaint) {
        return new InvalidSetting(pathOf(key), complaint);
    }

    String pathOf(String key) {
        return path.isEmpty() ? key : path + "/" + key;
    }

    static List<String> words(String text) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(text);
    }
}
