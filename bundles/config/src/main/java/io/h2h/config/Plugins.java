package io.h2h.config;

import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Phase;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Version;

/** The steps, channel types and brokers that are installed on this node at one moment. */
record Plugins(List<Offer> offers, DefinitionChecks definitions) {

    private static final Comparator<Offer> PRECEDENCE =
            Comparator.comparing((Offer offer) -> !offer.partnerId().isEmpty()).thenComparing(Offer::version);

    Plugins(List<Offer> offers) {
        this(offers, definition -> Optional.empty());
    }

    interface DefinitionChecks {
        /** What the definition uses; empty if nothing that is installed can judge it. */
        Optional<List<Definition.Name>> check(Definition definition);

        /** Throws {@code InvalidSetting} if the flow cannot be a step of that phase. */
        default void checkPlace(Definition flow, Phase phase) {}
    }

    enum Kind {
        STEP,
        FORMAT,
        CHANNEL,
        BROKER
    }

    /**
     * One service: a step, a channel type, or the check of either.
     *
     * @param partnerId empty if it serves all
     * @param version of its bundle
     */
    record Offer(
            Kind kind,
            String name,
            String partnerId,
            Version version,
            @Nullable SettingsCheck check) {}

    boolean has(Kind kind, String name, String partnerId) {
        return !chosen(kind, name, partnerId).isEmpty();
    }

    boolean hasStepForAnyone(String code) {
        return offers.stream()
                .anyMatch(offer -> offer.kind() == Kind.STEP && offer.name().equals(code));
    }

    List<String> names(Kind kind, String partnerId) {
        return offers.stream()
                .map(Offer::name)
                .distinct()
                .filter(name -> has(kind, name, partnerId))
                .sorted()
                .toList();
    }

    /** Only the one that would run has a say: a partner's own step may take settings that the general one refuses. */
    void check(Kind kind, String name, String partnerId, Settings settings) {
        for (Offer offer : chosen(kind, name, partnerId)) {
            SettingsCheck check = offer.check();
            if (check != null) {
                check.check(settings);
            }
        }
    }

    private List<Offer> chosen(Kind kind, String name, String partnerId) {
        List<Offer> serving = offers.stream()
                .filter(offer -> offer.kind() == kind && offer.name().equals(name))
                .filter(offer ->
                        offer.partnerId().isEmpty() || offer.partnerId().equals(partnerId))
                .sorted(PRECEDENCE.reversed())
                .toList();
        return serving.stream()
                .takeWhile(offer -> PRECEDENCE.compare(offer, serving.get(0)) == 0)
                .toList();
    }
}
