package io.h2h.config;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Definition;
import io.h2h.host.mapping.TransformSpec;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one item of {@code transforms}, {@code ackTemplates} or {@code flows}. */
final class DefinitionReader {
    static final int MAX_PROGRAM_BYTES = 1 << 20;

    private static final String ROUTE = "steps";
    /** Camel's words for splitting text, which only look like the names of secrets. */
    private static final Set<String> SPLITTING = Set.of("token", "tokenize", "endToken", "includeTokens");

    private final Definition.Kind kind;
    private final Plugins plugins;
    private final Faults faults;

    /** @param checked a bundle has judged it, and said what it uses */
    record Draft(Definition definition, boolean remove, boolean checked) {}

    DefinitionReader(Definition.Kind kind, Plugins plugins, Faults faults) {
        this.kind = kind;
        this.plugins = plugins;
        this.faults = faults;
    }

    static String listKey(Definition.Kind kind) {
        return switch (kind) {
            case TRANSFORM -> "transforms";
            case ACK_TEMPLATE -> "ackTemplates";
            case FLOW -> "flows";
        };
    }

    Draft read(Yaml source) {
        int before = faults.count();
        Section section = new Section(source, faults);
        String name = section.required("name", Scalars::id).orElse("");
        if (section.flag("remove", false)) {
            return new Draft(new Definition(kind, name, 0, Settings.NONE, List.of()), true, false);
        }
        Map<String, Yaml> parts = new HashMap<>();
        Map<String, Object> values = new LinkedHashMap<>();
        source.fields().forEach((key, given) -> {
            if (!key.equals("name") && !key.equals("remove")) {
                faults.read(given, this::loaded).ifPresent(part -> {
                    parts.put(key, part);
                    values.put(key, valueOf(part, false));
                });
            }
        });
        Definition unchecked = new Definition(kind, name, 0, new Settings(values), List.of());
        Optional<List<Definition.Name>> uses =
                faults.count() == before ? check(unchecked, source, parts) : Optional.empty();
        List<Definition.Name> sorted = uses.orElse(List.of()).stream()
                .distinct()
                .sorted(Catalogue.ORDER)
                .toList();
        return new Draft(new Definition(kind, name, 0, unchecked.settings(), sorted), false, uses.isPresent());
    }

    private Optional<List<Definition.Name>> check(Definition definition, Yaml source, Map<String, Yaml> parts) {
        try {
            return plugins.definitions().check(definition);
        } catch (InvalidSetting e) {
            List<String> path = Splitter.on('/').splitToList(e.key());
            Yaml given = source.fields().getOrDefault(path.get(0), source);
            Yaml part = parts.getOrDefault(path.get(0), source);
            int line = follow(part, path.subList(1, path.size())).line();
            if (given instanceof Yaml.Text && !(part instanceof Yaml.Text)) {
                throw new Fault(
                        given.line(), definition.fullName() + ", line " + line + " of its file: " + e.getMessage());
            }
            throw new Fault(line, definition.fullName() + ": " + e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            throw new Fault(source.line(), definition.fullName() + " could not be checked: " + e);
        }
    }

    /** As far as the path leads. */
    private static Yaml follow(Yaml start, List<String> path) {
        Yaml reached = start;
        for (String step : path) {
            Yaml next = child(reached, step);
            if (next == null) {
                break;
            }
            reached = next;
        }
        return reached;
    }

    private static @Nullable Yaml child(Yaml parent, String step) {
        Integer position = Ints.tryParse(step);
        if (parent instanceof Yaml.Items list) {
            return position != null && position >= 0 && position < list.items().size()
                    ? list.items().get(position)
                    : null;
        }
        return parent instanceof Yaml.Fields ? parent.fields().get(step) : null;
    }

    /** With the file's content in place of a reference to it. */
    private Yaml loaded(Yaml given) {
        if (kind == Definition.Kind.FLOW) {
            return given.name().equals(ROUTE) && given instanceof Yaml.Text
                    ? SecretReferences.file(given)
                            .map(path -> route(given, path))
                            .orElse(given)
                    : given;
        }
        if (!TransformSpec.KEYS.contains(given.name())) {
            return given;
        }
        if (!(given instanceof Yaml.Text)) {
            throw given.fault("must be text: write '" + given.name() + ": |' and indent it below, or give file:PATH");
        }
        String text =
                SecretReferences.file(given).map(path -> readFile(given, path)).orElse(given.text());
        if (text.length() > MAX_PROGRAM_BYTES) {
            throw tooLarge(given);
        }
        if (!YamlParser.isStorable(text) || text.startsWith("file:")) {
            throw given.fault("names a file that holds a control character or only another file's name");
        }
        return new Yaml.Text(given.name(), given.line(), text);
    }

    private static Yaml route(Yaml given, Path path) {
        try {
            return YamlParser.parse(readFile(given, path));
        } catch (IllegalArgumentException e) {
            throw given.fault("names " + path + ", which has a fault. " + e.getMessage());
        }
    }

    private static String readFile(Yaml value, Path path) {
        try {
            if (!Files.isRegularFile(path)) {
                throw value.fault("names " + path + ", which is not a file on the gateway's machine");
            }
            if (Files.size(path) > MAX_PROGRAM_BYTES) {
                throw tooLarge(value);
            }
            // The same text from any editor is the same version.
            return Files.readString(path).replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
        } catch (CharacterCodingException e) {
            throw value.fault("names " + path + ", which is not UTF-8");
        } catch (IOException e) {
            throw value.fault("names " + path + ", which cannot be read");
        }
    }

    private static Fault tooLarge(Yaml value) {
        return value.fault("is larger than " + MAX_PROGRAM_BYTES + " bytes");
    }

    private static Object valueOf(Yaml value, boolean secret) {
        if (value instanceof Yaml.Fields) {
            Map<String, Object> values = new LinkedHashMap<>();
            value.fields()
                    .forEach((key, field) -> values.put(
                            key,
                            valueOf(
                                    field,
                                    secret || (SecretReferences.namesASecret(key) && !SPLITTING.contains(key)))));
            return Collections.unmodifiableMap(values);
        }
        if (value instanceof Yaml.Items) {
            return value.items().stream().map(item -> valueOf(item, secret)).toList();
        }
        return secret ? SecretReferences.reference(value) : SecretReferences.harmless(value);
    }
}
