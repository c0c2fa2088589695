package io.h2h.config;

import io.h2h.api.InvalidSetting;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks that every definition that is named exists once a document is applied. */
final class DefinitionConflicts {
    private final Catalogue after;
    private final Faults faults = new Faults();
    private final Map<Definition.Name, Integer> lines = new HashMap<>();

    private DefinitionConflicts(Catalogue after) {
        this.after = after;
    }

    /** Throws an {@link IllegalArgumentException} with the lines and causes. */
    static void check(Document document, Snapshot stored, Plugins plugins) {
        DefinitionConflicts conflicts =
                new DefinitionConflicts(stored.catalogue().after(document));
        document.definitions().forEach(draft -> conflicts.checkName(draft, stored.catalogue(), plugins));
        conflicts.checkUses(document, stored);
        conflicts.checkPlaces(document, stored, plugins);
        conflicts.faults.refuseIfAny();
    }

    private void checkName(Located<DefinitionReader.Draft> draft, Catalogue before, Plugins plugins) {
        Definition.Name name = draft.value().definition().fullName();
        Integer earlier = lines.putIfAbsent(name, draft.line());
        if (earlier != null) {
            faults.add(draft.line(), "there is already the " + name + " on line " + earlier);
        } else if (name.kind() == Definition.Kind.FLOW
                && !before.newest().containsKey(name)
                && (ProfileReader.isDefaultStep(name.name()) || plugins.hasStepForAnyone(name.name()))) {
            faults.add(draft.line(), name.name() + " is the code of a step; give the flow another name");
        }
    }

    private void checkUses(Document document, Snapshot stored) {
        for (Definition user : after.current().values()) {
            user.uses()
                    .forEach(used -> require(used, user.fullName().toString(), lines.getOrDefault(user.fullName(), 1)));
        }
        for (Document.PartnerDraft draft : Located.values(document.partners())) {
            draft.steps()
                    .forEach(step -> after.namedBy(step.value())
                            .ifPresent(
                                    used -> require(used, "step " + step.value().code(), step.line())));
        }
        Set<String> replaced = document.partners().stream()
                .map(draft -> draft.value().partner().id())
                .collect(Collectors.toSet());
        for (Partner kept : stored.partners()) {
            if (!replaced.contains(kept.id())) {
                kept.profiles().stream()
                        .flatMap(after::namedBy)
                        .filter(lines::containsKey)
                        .forEach(used -> require(used, "partner " + kept.id(), 1));
            }
        }
    }

    /** A changed flow must also fit where partners that the document leaves alone have it. */
    private void checkPlaces(Document document, Snapshot stored, Plugins plugins) {
        Map<String, Located<Partner>> partners = new LinkedHashMap<>();
        stored.partners().forEach(kept -> partners.put(kept.id(), new Located<>(kept, 0)));
        document.partners()
                .forEach(draft -> partners.put(
                        draft.value().partner().id(),
                        new Located<>(draft.value().partner(), draft.line())));
        for (Located<Partner> partner : partners.values()) {
            for (IntegrationProfile profile : partner.value().profiles()) {
                profile.steps()
                        .forEach((phase, steps) -> steps.forEach(step -> checkPlace(partner, phase, step, plugins)));
            }
        }
    }

    private void checkPlace(Located<Partner> partner, Phase phase, RouteStep step, Plugins plugins) {
        Definition.Name name = new Definition.Name(Definition.Kind.FLOW, step.code());
        Definition flow = after.current().get(name);
        int line = lines.getOrDefault(name, partner.line());
        if (flow != null && line > 0) {
            try {
                plugins.definitions().checkPlace(flow, phase);
            } catch (InvalidSetting e) {
                faults.add(line, name + ", as partner " + partner.value().id() + " uses it: " + e.getMessage());
            }
        }
    }

    private void require(Definition.Name used, String user, int line) {
        if (after.current().containsKey(used)) {
            return;
        }
        Integer removal = lines.get(used);
        if (removal != null) {
            faults.add(removal, "the " + used + " cannot be removed, since " + user + " uses it");
        } else {
            faults.add(
                    line,
                    user + " names the " + used + ", which is neither stored nor under '"
                            + DefinitionReader.listKey(used.kind()) + "' here");
        }
    }
}
