package io.h2h.config;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.RequiredSteps;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The current definitions.
 *
 * @param newest the highest version of each name that was ever applied
 */
record Catalogue(Map<Definition.Name, Definition> current, Map<Definition.Name, Integer> newest) {
    static final Comparator<Definition.Name> ORDER =
            Comparator.comparing(Definition.Name::kind).thenComparing(Definition.Name::name);
    static final Catalogue EMPTY = new Catalogue(Map.of(), Map.of());

    static Catalogue of(Collection<Definition> current, Map<Definition.Name, Integer> newest) {
        return new Catalogue(ImmutableSortedMap.copyOf(Maps.uniqueIndex(current, Definition::fullName), ORDER), newest);
    }

    /** As it is once the document is applied. */
    Catalogue after(Document document) {
        Map<Definition.Name, Definition> next = new HashMap<>(current);
        Map<Definition.Name, Integer> versions = new HashMap<>(newest);
        for (DefinitionReader.Draft draft : Located.values(document.definitions())) {
            Definition wanted = draft.definition();
            Definition known = next.get(wanted.fullName());
            if (draft.remove()) {
                next.remove(wanted.fullName());
            } else if (known == null
                    || !Columns.json(known.settings().values())
                            .equals(Columns.json(wanted.settings().values()))
                    || (draft.checked() && !known.uses().equals(wanted.uses()))) {
                int version = versions.merge(wanted.fullName(), 1, Integer::sum);
                next.put(
                        wanted.fullName(),
                        new Definition(wanted.kind(), wanted.name(), version, wanted.settings(), wanted.uses()));
            }
        }
        return of(next.values(), versions);
    }

    /** The definition that a step names. Any code that a flow ever had names that flow. */
    Optional<Definition.Name> namedBy(RouteStep step) {
        return switch (step.code()) {
            case RequiredSteps.READ -> named(Definition.Kind.TRANSFORM, step, "spec");
            case "TRANSFORM_ACK" -> named(Definition.Kind.ACK_TEMPLATE, step, "template");
            default ->
                Optional.of(new Definition.Name(Definition.Kind.FLOW, step.code()))
                        .filter(newest::containsKey);
        };
    }

    Stream<Definition.Name> namedBy(IntegrationProfile profile) {
        return profile.steps().values().stream().flatMap(List::stream).flatMap(step -> namedBy(step).stream());
    }

    /** With each profile tied to the current version of all that it uses, directly or not. */
    Partner link(Partner partner) {
        return new Partner(
                partner.id(),
                partner.name(),
                partner.enabled(),
                partner.debitAccounts(),
                partner.pgpKeys(),
                partner.channels(),
                partner.profiles().stream()
                        .map(profile -> profile.using(usedBy(profile)))
                        .toList());
    }

    private List<Definition> usedBy(IntegrationProfile profile) {
        Map<Definition.Name, Definition> found = new TreeMap<>(ORDER);
        Deque<Definition.Name> open = new ArrayDeque<>(namedBy(profile).toList());
        while (!open.isEmpty()) {
            Definition next = current.get(open.pop());
            if (next != null && found.put(next.fullName(), next) == null) {
                open.addAll(next.uses());
            }
        }
        return List.copyOf(found.values());
    }

    private static Optional<Definition.Name> named(Definition.Kind kind, RouteStep step, String key) {
        return Optional.ofNullable(step.settings().values().get(key))
                .map(name -> new Definition.Name(kind, name.toString()));
    }
}
