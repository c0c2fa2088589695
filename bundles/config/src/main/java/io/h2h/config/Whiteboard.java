package io.h2h.config;

import io.h2h.api.Extension;
import io.h2h.api.SettingsCheck;
import io.h2h.api.format.PaymentFormat;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.Definition;
import io.h2h.host.config.DefinitionCheck;
import io.h2h.host.config.PartnerKeys;
import io.h2h.host.config.Phase;
import io.h2h.host.event.EventBroker;
import io.h2h.store.version.Choices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** Finds other bundles' services when a document is applied. None is held between calls, so any may be swapped. */
final class Whiteboard {
    /** By name, so that this bundle needs no Camel. */
    private static final String PROCESSOR = "org.apache.camel.Processor";

    private final BundleContext context;

    Whiteboard(BundleContext context) {
        this.context = context;
    }

    /** Versions that serve nobody are left out, so that they cannot refuse a live profile. */
    Plugins plugins(Choices choices) {
        return new Plugins(
                Stream.of(
                                offers(choices, PROCESSOR, Plugins.Kind.STEP, Extension.STEP_CODE),
                                offers(choices, SettingsCheck.class.getName(), Plugins.Kind.STEP, Extension.STEP_CODE),
                                offers(choices, PaymentFormat.class.getName(), Plugins.Kind.FORMAT, Extension.NAME),
                                offers(choices, ReportChannel.class.getName(), Plugins.Kind.CHANNEL, Extension.NAME),
                                offers(choices, SettingsCheck.class.getName(), Plugins.Kind.CHANNEL, Extension.NAME),
                                offers(choices, EventBroker.class.getName(), Plugins.Kind.BROKER, Extension.NAME))
                        .flatMap(List::stream)
                        .toList(),
                definitionChecks(choices));
    }

    private Plugins.DefinitionChecks definitionChecks(Choices choices) {
        return new Plugins.DefinitionChecks() {
            @Override
            public Optional<List<Definition.Name>> check(Definition definition) {
                List<List<Definition.Name>> answers = ask(choices, definition, check -> check.check(definition));
                return answers.isEmpty()
                        ? Optional.empty()
                        : Optional.of(answers.stream().flatMap(List::stream).toList());
            }

            @Override
            public void checkPlace(Definition flow, Phase phase) {
                ask(choices, flow, check -> {
                    check.checkPlace(flow, phase);
                    return true;
                });
            }
        };
    }

    /** Every bundle that offers a check has a say, in its highest version. */
    private <T> List<T> ask(Choices choices, Definition definition, Function<DefinitionCheck, T> question) {
        Map<String, ServiceReference<?>> newest = new TreeMap<>();
        references(DefinitionCheck.class.getName()).stream()
                .filter(reference -> names(reference.getProperty(Extension.NAME))
                        .contains(definition.kind().name()))
                .filter(reference -> serves(choices, reference.getBundle()))
                .sorted(Comparator.comparing(reference -> reference.getBundle().getVersion()))
                .forEach(reference -> newest.put(reference.getBundle().getSymbolicName(), reference));
        return newest.values().stream()
                .flatMap(reference -> call(reference, DefinitionCheck.class, question).stream())
                .toList();
    }

    private static boolean serves(Choices choices, @Nullable Bundle bundle) {
        return bundle != null && choices.allowAnyone(Choices.origin(bundle.getSymbolicName(), bundle.getVersion()));
    }

    /** Empty while no bundle reads OpenPGP. */
    Optional<Set<String>> fingerprints(String armored) {
        return Optional.ofNullable(context.getServiceReference(PartnerKeys.class))
                .flatMap(reference -> call(reference, PartnerKeys.class, keys -> keys.fingerprints(armored)));
    }

    private List<Plugins.Offer> offers(Choices choices, String type, Plugins.Kind kind, String nameProperty) {
        List<Plugins.Offer> offers = new ArrayList<>();
        for (ServiceReference<?> reference : references(type)) {
            Bundle bundle = reference.getBundle();
            if (serves(choices, bundle)) {
                String partnerId = Objects.toString(reference.getProperty(Extension.PARTNER), "");
                SettingsCheck check = kind == Plugins.Kind.BROKER || type.equals(SettingsCheck.class.getName())
                        ? checkOf(reference)
                        : null;
                for (String name : names(reference.getProperty(nameProperty))) {
                    offers.add(new Plugins.Offer(kind, name, partnerId, bundle.getVersion(), check));
                }
            }
        }
        return offers;
    }

    private List<ServiceReference<?>> references(String type) {
        try {
            ServiceReference<?>[] found = context.getServiceReferences(type, null);
            return found == null ? List.of() : List.of(found);
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<String> names(@Nullable Object property) {
        if (property instanceof String[] several) {
            return List.of(several);
        }
        return property == null ? List.of() : List.of(property.toString());
    }

    private SettingsCheck checkOf(ServiceReference<?> reference) {
        return settings -> call(reference, SettingsCheck.class, check -> {
            check.check(settings);
            return true;
        });
    }

    /** Empty if the service has gone meanwhile. */
    private <S, T> Optional<T> call(ServiceReference<?> reference, Class<S> type, Function<S, T> use) {
        Object service = context.getService(reference);
        if (service == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(use.apply(type.cast(service)));
        } finally {
            context.ungetService(reference);
        }
    }
}
