package io.h2h.config;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads the settings of one partner's steps and channels, and lets what is installed judge them. */
final class SettingsReader {
    private final String partnerId;
    private final Plugins plugins;
    private final Faults faults;

    SettingsReader(String partnerId, Plugins plugins, Faults faults) {
        this.partnerId = partnerId;
        this.plugins = plugins;
        this.faults = faults;
    }

    Settings read(Plugins.Kind kind, String name, Yaml source) {
        Optional<Settings> settings = faults.read(source, mapping -> new Settings(valuesOf(mapping, false)));
        try {
            settings.ifPresent(values -> plugins.check(kind, name, partnerId, values));
        } catch (InvalidSetting e) {
            int line = find(source, e.key()).orElse(source).line();
            faults.add(line, Scalars.word(kind) + " " + name + ": " + e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            faults.add(source.line(), Scalars.word(kind) + " " + name + " could not check its settings: " + e);
        }
        return settings.orElse(Settings.NONE);
    }

    private Map<String, Object> valuesOf(Yaml mapping, boolean secret) {
        Map<String, Object> values = new LinkedHashMap<>();
        mapping.fields()
                .forEach((key, field) -> faults.read(
                                field, value -> valueOf(value, secret || SecretReferences.namesASecret(key)))
                        .ifPresent(value -> values.put(key, value)));
        return Collections.unmodifiableMap(values);
    }

    private Object valueOf(Yaml value, boolean secret) {
        if (value instanceof Yaml.Fields) {
            return valuesOf(value, secret);
        }
        if (value instanceof Yaml.Items) {
            return Located.values(faults.readEach(value, item -> valueOf(item, secret)));
        }
        return secret ? SecretReferences.reference(value) : SecretReferences.ordinary(value);
    }

    /** A check may name a key of a nested section. */
    private static Optional<Yaml> find(Yaml within, String key) {
        if (!(within instanceof Yaml.Fields)) {
            return Optional.empty();
        }
        return Optional.ofNullable(within.fields().get(key))
                .or(() -> within.fields().values().stream()
                        .flatMap(nested -> find(nested, key).stream())
                        .findFirst());
    }
}
