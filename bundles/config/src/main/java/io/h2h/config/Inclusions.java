package io.h2h.config;

import io.h2h.host.config.Definition;
import java.util.stream.Stream;

/** Keeps someone who may only draft from reading the node's files by way of a difference or a fault. */
final class Inclusions {
    private Inclusions() {}

    /** A reference to a secret is no inclusion, since only the reference is kept. */
    static void refuseAny(String yaml) {
        Faults faults = new Faults();
        Yaml root = YamlParser.parse(yaml);
        Stream<Yaml> keys = items(root, "partners").flatMap(partner -> items(partner, "pgpKeys"));
        Stream<Yaml> programs = Stream.of(Definition.Kind.values())
                .flatMap(kind -> items(root, DefinitionReader.listKey(kind)))
                .filter(Yaml.Fields.class::isInstance)
                .flatMap(definition -> definition.fields().values().stream());
        Stream.concat(keys, programs)
                .filter(value -> value instanceof Yaml.Text && value.text().startsWith("file:"))
                .forEach(value ->
                        faults.add(value.fault("may not name a file of the node in a draft; put its content here")));
        faults.refuseIfAny();
    }

    private static Stream<Yaml> items(Yaml parent, String key) {
        Yaml value = parent instanceof Yaml.Fields ? parent.fields().get(key) : null;
        return value instanceof Yaml.Items ? value.items().stream() : Stream.ofNullable(value);
    }
}
