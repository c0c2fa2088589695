package io.h2h.core.operator;

import io.h2h.api.step.RouteStep;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.StepRegistry;
import io.h2h.core.step.Host;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.StepInfo;
import io.h2h.store.work.WorkQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What is installed, set against what profiles name and files wait for. */
final class StepListing {
    static final String CANDIDATE = "candidate";
    static final String ROLLED_BACK = "rolled back";

    private StepListing() {}

    static List<StepInfo> of(Host host) {
        StepRegistry registry = host.registry();
        Map<String, Long> waiting = host.database().call(WorkQueue::waitingByMissing);
        Map<Offer, Set<String>> users = new HashMap<>();
        Map<String, Set<String>> missing = new TreeMap<>();
        waiting.keySet().forEach(what -> missing.put(what, new TreeSet<>()));
        for (Partner partner : host.config().partners()) {
            for (IntegrationProfile profile : partner.profiles()) {
                profile.steps().values().stream()
                        .flatMap(List::stream)
                        .map(RouteStep::code)
                        .forEach(code -> registry.best(Kind.STEP, code, partner.id())
                                .map(offer -> users.computeIfAbsent(offer, unused -> new TreeSet<>()))
                                .orElseGet(() ->
                                        missing.computeIfAbsent(Kind.STEP.describe(code), unused -> new TreeSet<>()))
                                .add(partner.id() + "/" + profile.messageType()));
            }
        }
        List<StepInfo> rows = new ArrayList<>();
        missing.forEach((what, profiles) -> {
            int space = what.indexOf(' ');
            rows.add(new StepInfo(
                    what.substring(0, space),
                    what.substring(space + 1),
                    "",
                    "",
                    "",
                    "missing",
                    0,
                    List.copyOf(profiles),
                    waiting.getOrDefault(what, 0L)));
        });
        registry.all().stream()
                .filter(offer -> offer.kind() != Kind.ENDPOINT)
                .sorted(Comparator.comparing(Offer::kind)
                        .thenComparing(Offer::name)
                        .thenComparing(Offer::partner)
                        .thenComparing(Offer::version))
                .forEach(offer -> rows.add(new StepInfo(
                        offer.kind().label(),
                        offer.name(),
                        offer.partner(),
                        offer.bundle(),
                        offer.version().toString(),
                        stateOf(offer, registry),
                        offer.users(),
                        List.copyOf(users.getOrDefault(offer, Set.of())),
                        0)));
        return rows;
    }

    private static String stateOf(Offer offer, StepRegistry registry) {
        if (offer.isDraining()) {
            return "draining";
        }
        if (registry.choices().rolledBack().contains(offer.origin())) {
            return ROLLED_BACK;
        }
        if (registry.choices().candidates().containsKey(offer.origin())) {
            return CANDIDATE;
        }
        if (registry.isHeldBack(offer)) {
            return "starting";
        }
        return registry.best(offer.kind(), offer.name(), offer.partner())
                        .filter(offer::equals)
                        .isPresent()
                ? "active"
                : "standby";
    }
}
