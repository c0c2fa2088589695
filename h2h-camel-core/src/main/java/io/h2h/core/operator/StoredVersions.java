package io.h2h.core.operator;

import io.h2h.api.GatewayException;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.StepRegistry;
import io.h2h.core.step.Host;
import io.h2h.host.operator.Versions;
import io.h2h.store.Database;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.version.ChoiceTables;
import io.h2h.store.version.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Version;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores operators' choices of versions, and keeps this node's registry in step with what any node has stored. */
public final class StoredVersions implements Versions {
    private static final Logger LOG = LoggerFactory.getLogger(StoredVersions.class);

    private final Host host;
    private final StepRegistry registry;

    public StoredVersions(Host host) {
        this.host = host;
        this.registry = host.registry();
        Database.patiently(() -> change(tx -> {}));
        registry.beforeFirstOwnUse(offer -> change(tx -> ChoiceTables.add(tx, ownStep(offer))));
    }

    /** Follows other nodes' choices, and records the partners' own steps that have come into service here. */
    public void refresh() {
        try {
            change(tx -> {});
            List<Choices.OwnStep> news = liveOwnSteps()
                    .filter(own -> !registry.choices().ownSteps().contains(own))
                    .toList();
            if (!news.isEmpty()) {
                change(tx -> news.forEach(own -> ChoiceTables.add(tx, own)));
            }
        } catch (GatewayException e) {
            LOG.debug("The choices of versions stay as they were: {}", e.getMessage());
        }
    }

    @Override
    public void markCandidate(String bundle, String version, String actor) {
        String origin = origin(bundle, version);
        audited(actor, "VERSION_CANDIDATE", origin, tx -> ChoiceTables.withhold(tx, origin, false));
    }

    @Override
    public void promote(String bundle, String version, @Nullable String partnerId, String actor) {
        String origin = origin(bundle, version);
        audited(
                actor,
                "VERSION_PROMOTED",
                origin + " for " + Objects.requireNonNullElse(partnerId, "all partners"),
                tx -> {
                    if (partnerId == null) {
                        ChoiceTables.promote(tx, origin);
                    } else if (!ChoiceTables.promoteFor(tx, origin, partnerId)) {
                        throw new IllegalArgumentException(origin + " is not a candidate.");
                    }
                });
    }

    @Override
    public void markRolledBack(String bundle, String version, String actor) {
        String origin = origin(bundle, version);
        audited(actor, "VERSION_ROLLED_BACK", origin, tx -> ChoiceTables.withhold(tx, origin, true));
    }

    @Override
    public void retire(String code, String partnerId, String actor) {
        if (liveOwnSteps()
                .anyMatch(own -> own.partnerId().equals(partnerId) && own.name().equals(code))) {
            throw new IllegalArgumentException(
                    partnerId + "'s own " + code + " is still in service; uninstall it or roll it back first.");
        }
        audited(actor, "STEP_RETIRED", code + " of " + partnerId, tx -> {
            if (!ChoiceTables.retire(tx, partnerId, code)) {
                throw new IllegalArgumentException(partnerId + " has no " + code + " of its own.");
            }
        });
    }

    @Override
    public List<Choice> choices() {
        change(tx -> {});
        List<Choice> all = new ArrayList<>();
        registry.choices()
                .candidates()
                .forEach((origin, partners) -> all.add(choice(origin, StepListing.CANDIDATE, partners)));
        registry.choices().rolledBack().forEach(origin -> all.add(choice(origin, StepListing.ROLLED_BACK, List.of())));
        return all;
    }

    @Override
    public Hold holdBack(String bundle, String version) {
        return registry.holdBack(origin(bundle, version))::run;
    }

    private void audited(String actor, String event, String detail, Database.Task<RuntimeException> task) {
        change(tx -> {
            task.in(tx);
            AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(host.action(actor, event, detail)));
        });
    }

    /** One at a time, so that older choices never replace newer ones. */
    private synchronized void change(Database.Task<RuntimeException> task) {
        registry.follow(host.database().call(tx -> {
            task.in(tx);
            return ChoiceTables.read(tx);
        }));
    }

    private Stream<Choices.OwnStep> liveOwnSteps() {
        return registry.all().stream()
                .filter(offer -> !offer.partner().isEmpty() && registry.isInService(offer, offer.partner()))
                .map(StoredVersions::ownStep);
    }

    private static Choices.OwnStep ownStep(Offer offer) {
        return new Choices.OwnStep(offer.partner(), offer.kind().label(), offer.name());
    }

    private static String origin(String bundle, String version) {
        return Choices.origin(bundle, Version.parseVersion(version));
    }

    private static Choice choice(String origin, String state, List<String> partners) {
        int slash = origin.lastIndexOf('/');
        return new Choice(origin.substring(0, slash), origin.substring(slash + 1), state, partners);
    }
}
