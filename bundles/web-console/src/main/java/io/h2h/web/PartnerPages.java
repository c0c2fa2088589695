package io.h2h.web;

import io.h2h.api.Problem;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.operator.Today;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Partners, and when their keys and the bank's expire. */
record PartnerPages(Services services, InstantSource clock) {

    private static final int MAX_ACCOUNTS = 100;
    private static final String EVERY_PARTNER = "";

    private record KeyRow(
            Keys.Key key, boolean subkey, @Nullable LocalDate day, String distance) {
        boolean serves() {
            return key.state() == Keys.State.ACTIVE || key.state() == Keys.State.EXPIRING;
        }
    }

    private record PartnerRow(
            Partner partner,
            int accounts,
            Today.Counts today,
            boolean paused,
            @Nullable KeyRow nextExpiry) {}

    private record Steps(Phase phase, String codes) {}

    private record ProfileRow(IntegrationProfile profile, int rules, List<Steps> phases) {}

    Reply list(Visit visit) {
        List<KeyRow> keys = keys(null);
        Map<String, KeyRow> nextExpiry = new HashMap<>();
        // A key that has ended is shown only if the partner has no other.
        Stream.concat(keys.stream().filter(KeyRow::serves), keys.stream())
                .forEach(row -> nextExpiry.putIfAbsent(row.key().partnerId(), row));
        Map<String, Today.Counts> today =
                services.find(Today.class).map(day -> day.volumes().byPartner()).orElseGet(TreeMap::new);
        Map<String, PostingControl.Pause> pauses = pauses();
        return new Reply.View("partners", "Partners", "Partners")
                .with("keys", keys)
                .with(
                        "partners",
                        services.get(ConfigResolver.class).partners().stream()
                                .map(partner -> new PartnerRow(
                                        partner,
                                        partner.debitAccounts().size(),
                                        today.getOrDefault(partner.id(), Today.Counts.NONE),
                                        pauses.containsKey(partner.id()) || pauses.containsKey(EVERY_PARTNER),
                                        nextExpiry.get(partner.id())))
                                .toList());
    }

    Reply partner(Visit visit) {
        Partner partner = known(visit);
        Map<String, PostingControl.Pause> pauses = pauses();
        return new Reply.View("partner", "Partners", partner.name())
                .with("partner", partner)
                .with(
                        "accounts",
                        partner.debitAccounts().stream()
                                .sorted()
                                .limit(MAX_ACCOUNTS)
                                .toList())
                .with("otherAccounts", Math.max(0, partner.debitAccounts().size() - MAX_ACCOUNTS))
                .with(
                        "profiles",
                        partner.profiles().stream().map(PartnerPages::row).toList())
                .with("pause", pauses.get(partner.id()))
                .with("generalPause", pauses.get(EVERY_PARTNER))
                .with("keys", keys(partner.id()));
    }

    Reply pause(Visit visit) {
        String id = known(visit).id();
        return Reply.done(
                "/partners/" + id, services.get(PostingControl.class).pause(id, visit.reason(), visit.actor()));
    }

    Reply resume(Visit visit) {
        String id = known(visit).id();
        return Reply.done("/partners/" + id, services.get(PostingControl.class).resume(id, visit.actor()));
    }

    private Partner known(Visit visit) {
        return services.get(ConfigResolver.class)
                .partner(visit.id())
                .orElseThrow(() -> Refusal.notFound("partner " + Problem.quote(visit.id())));
    }

    private Map<String, PostingControl.Pause> pauses() {
        return services
                .find(PostingControl.class)
                .map(control -> control.obstacles().pauses())
                .orElse(List.of())
                .stream()
                .collect(Collectors.toMap(PostingControl.Pause::partnerId, pause -> pause));
    }

    /** Those that expire first come first. */
    private List<KeyRow> keys(@Nullable String partnerId) {
        return services.find(Keys.class).map(keys -> keys.list(partnerId)).orElse(List.of()).stream()
                .sorted(Comparator.comparing(key -> Objects.requireNonNullElse(key.expiresAt(), Instant.MAX)))
                .map(this::row)
                .toList();
    }

    private KeyRow row(Keys.Key key) {
        boolean subkey = !key.fingerprint().equals(key.primary());
        Instant expiry = key.expiresAt();
        if (expiry == null) {
            return new KeyRow(key, subkey, null, "never");
        }
        LocalDate day = LocalDate.ofInstant(expiry, services.zone());
        long days = ChronoUnit.DAYS.between(LocalDate.ofInstant(clock.instant(), services.zone()), day);
        String distance = Wording.count(Math.abs(days), "day");
        return new KeyRow(key, subkey, day, days == 0 ? "today" : days < 0 ? distance + " ago" : "in " + distance);
    }

    private static ProfileRow row(IntegrationProfile profile) {
        return new ProfileRow(
                profile,
                profile.rules().size(),
                new TreeMap<>(profile.steps())
                        .entrySet().stream()
                                .map(phase -> new Steps(
                                        phase.getKey(),
                                        phase.getValue().stream()
                                                .map(RouteStep::code)
                                                .collect(Collectors.joining(" → "))))
                                .toList());
    }
}
