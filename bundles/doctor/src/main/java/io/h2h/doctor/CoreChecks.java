package io.h2h.doctor;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.step.CoreProviders;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Asks each provider of core banking for a balance, which moves no money. */
final class CoreChecks {
    private record Probe(String partnerId, String accountId) {}

    private CoreChecks() {}

    static void check(Findings out, ConfigResolver config, CoreProviders providers) {
        Map<String, Probe> probes = new TreeMap<>();
        config.bank().ifPresent(bank -> {
            for (Partner partner : PartnerChecks.enabled(config)) {
                partner.debitAccounts().stream().sorted().findFirst().ifPresent(account -> {
                    Probe probe =
                            new Probe(partner.id(), Objects.requireNonNullElse(bank.accountIdOf(account), account));
                    providersOf(config, partner).forEach(provider -> probes.putIfAbsent(provider, probe));
                });
            }
        });
        if (probes.isEmpty()) {
            out.warn(
                    "Core banking was not asked: no partner has an account that FINACLE_POST debits.",
                    "Run h2h:doctor again when one has.");
        }
        probes.forEach((provider, probe) -> ask(out, providers, provider, probe));
    }

    static void checkObstacles(Findings out, PostingControl.Obstacles obstacles) {
        String doubt = obstacles.databaseDoubt();
        if (doubt != null) {
            out.fail(doubt, "Follow 'After a restore' in docs/failures.md.");
        }
        obstacles
                .openCircuits()
                .forEach(circuit -> out.fail(
                        "The circuit of " + circuit.provider() + " has been open since " + circuit.since() + ".",
                        "h2h:posting gives the cause. It closes by itself when the core answers."));
        obstacles
                .pauses()
                .forEach(pause -> out.warn(
                        pause.actor() + " has paused "
                                + (pause.partnerId().isEmpty() ? "all posting" : pause.partnerId()) + ".",
                        "Lift it with h2h:resume when its reason is gone."));
    }

    private static List<String> providersOf(ConfigResolver config, Partner partner) {
        return PartnerChecks.profiles(config, partner).stream()
                .flatMap(profile -> profile.stepsOf(Phase.POSTING).stream())
                .filter(step -> step.code().equals("FINACLE_POST"))
                .map(step -> step.settings().text("provider", "finacle"))
                .toList();
    }

    private static void ask(Findings out, CoreProviders providers, String provider, Probe probe) {
        String account = "account " + Accounts.mask(probe.accountId()) + " of " + probe.partnerId();
        try {
            providers.call(provider, probe.partnerId(), core -> core.accountInquiry(probe.accountId()));
            out.ok("Provider " + provider + " answers, and knows " + account + ".");
        } catch (GatewayException e) {
            ErrorCode code = e.problem().code();
            if (code == ErrorCode.SYS_001) {
                out.fail(
                        "This node has no provider " + provider + ", so files wait.",
                        "Write or mend etc/io.h2h.finacle.cfg, or install the provider's plugin.");
            } else if (code == ErrorCode.FIN_007) {
                out.fail(
                        "Provider " + provider + " gives no answer.",
                        "Check its address, certificate and login; data/log/karaf.log names the cause.");
            } else {
                out.warn(
                        "Provider " + provider + " answers " + code + " for " + account + ".",
                        "Check the account, and the bank's ibanRanges and accountIds.");
            }
        }
    }
}
