package io.h2h.config;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads a mapping whose keys are known. What is wrong is added to the faults and then counts as absent. */
final class Section {
    private final Yaml source;
    private final Map<String, Yaml> fields;
    private final Faults faults;

    Section(Yaml source, Faults faults) {
        this.source = source;
        this.fields = source.fields();
        this.faults = faults;
    }

    Section allowOnly(String... keys) {
        List<String> known = List.of(keys);
        fields.values().stream()
                .filter(value -> !known.contains(value.name()))
                .forEach(value -> faults.add(value.fault("is not known; use " + String.join(", ", known))));
        return this;
    }

    boolean has(String key) {
        return fields.containsKey(key);
    }

    /** The key's line, or the section's own if the key is absent. */
    int lineOf(String key) {
        return fields.getOrDefault(key, source).line();
    }

    <T> Optional<T> optional(String key, Function<Yaml, T> reader) {
        return Optional.ofNullable(fields.get(key)).flatMap(value -> faults.read(value, reader));
    }

    <T> Optional<T> required(String key, Function<Yaml, T> reader) {
        if (!has(key)) {
            faults.add(source.line(), "'" + key + "' is required");
        }
        return optional(key, reader);
    }

    <T> List<Located<T>> list(String key, Function<Yaml, T> reader) {
        return optional(key, list -> faults.readEach(list, reader)).orElse(List.of());
    }

    Optional<Integer> number(String key, int min, int max) {
        return setting(key, settings -> (int) settings.number(key, min, min, max));
    }

    boolean flag(String key, boolean fallback) {
        return setting(key, settings -> settings.flag(key, fallback)).orElse(fallback);
    }

    Optional<String> choice(String key, String... allowed) {
        return setting(key, settings -> settings.choice(key, "", allowed));
    }

    private <T> Optional<T> setting(String key, Function<Settings, T> getter) {
        return optional(key, value -> {
            try {
                return getter.apply(new Settings(Map.of(key, value.text())));
            } catch (InvalidSetting e) {
                throw new Fault(value.line(), String.valueOf(e.getMessage()));
            }
        });
    }
}
