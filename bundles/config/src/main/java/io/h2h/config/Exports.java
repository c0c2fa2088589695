package io.h2h.config;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Reads YAML that this bundle wrote. */
final class Exports {
    private Exports() {}

    /** With every value as text. */
    static Map<String, Object> parse(String exported) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        return fields(new Load(settings).loadFromString(exported));
    }

    static Map<String, Object> fields(@Nullable Object mapping) {
        Map<String, Object> copy = new LinkedHashMap<>();
        ((Map<?, ?>) requireNonNull(mapping)).forEach((key, value) -> copy.put(String.valueOf(key), value));
        return copy;
    }

    static List<?> items(@Nullable Object sequence) {
        return (List<?>) requireNonNull(sequence);
    }
}
