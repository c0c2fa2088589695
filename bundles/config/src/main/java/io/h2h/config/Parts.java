package io.h2h.config;

import static java.util.Objects.requireNonNull;

import io.h2h.host.config.Bank;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Partner;
import io.h2h.store.Transaction;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pieces of the configuration that a document replaces whole, each by its name and as a document of its own. */
final class Parts {
    static final String BANK = "bank";
    static final String EVENTS = "events";
    static final String PARTNER = "partner ";
    static final String SCHEMA = "schema ";

    private static final String PARTNERS = "partners";

    private Parts() {}

    static String text(Bank bank) {
        return YamlWriter.write(Map.of(BANK, Outline.of(bank)));
    }

    static String text(Partner partner) {
        return YamlWriter.write(Map.of(PARTNERS, List.of(Outline.of(partner))));
    }

    static String text(Definition definition) {
        return YamlWriter.write(Map.of(DefinitionReader.listKey(definition.kind()), List.of(Outline.of(definition))));
    }

    static String text(List<EventChannel> channels) {
        return YamlWriter.write(
                Map.of(EVENTS, channels.stream().map(Outline::of).toList()));
    }

    static @Nullable String schema(Transaction tx, String namespace) {
        return SchemaRows.read(tx, namespace)
                .map(Base64.getEncoder()::encodeToString)
                .orElse(null);
    }

    static @Nullable String current(Transaction tx, Snapshot stored, String name) {
        if (name.equals(BANK)) {
            return stored.bank().map(Parts::text).orElse(null);
        }
        if (name.equals(EVENTS)) {
            return text(EventChannelTable.read(tx));
        }
        if (name.startsWith(PARTNER)) {
            return stored.partner(name.substring(PARTNER.length()))
                    .map(Parts::text)
                    .orElse(null);
        }
        if (name.startsWith(SCHEMA)) {
            return schema(tx, name.substring(SCHEMA.length()));
        }
        Definition definition = stored.catalogue().current().get(definitionName(name));
        return definition == null ? null : text(definition);
    }

    /** The document that gives each part its {@code after}. Files refer to partners and the bank, so those never go. */
    static String document(List<Part> parts) {
        Map<String, Object> document = new LinkedHashMap<>();
        for (Part part : parts) {
            String after = part.after();
            (after == null ? removal(part) : Exports.parse(after))
                    .forEach((key, value) -> document.merge(
                            key,
                            value,
                            (some, more) -> Stream.concat(Exports.items(some).stream(), Exports.items(more).stream())
                                    .toList()));
        }
        return YamlWriter.write(document);
    }

    private static Map<String, Object> removal(Part part) {
        if (part.name().equals(BANK)) {
            return Exports.parse(requireNonNull(part.before()));
        }
        if (part.name().startsWith(PARTNER)) {
            Map<String, Object> partner = Exports.fields(
                    Exports.items(Exports.parse(requireNonNull(part.before())).get(PARTNERS))
                            .get(0));
            partner.put("enabled", false);
            return Map.of(PARTNERS, List.of(partner));
        }
        Definition.Name name = definitionName(part.name());
        return Map.of(DefinitionReader.listKey(name.kind()), List.of(Map.of("name", name.name(), "remove", true)));
    }

    private static Definition.Name definitionName(String part) {
        return Stream.of(Definition.Kind.values())
                .filter(kind -> part.startsWith(kind.words() + " "))
                .map(kind ->
                        new Definition.Name(kind, part.substring(kind.words().length() + 1)))
                .findFirst()
                .orElseThrow();
    }
}
