package io.h2h.doctor;

import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.StepInfo;
import java.util.ArrayList;
import java.util.List;

/** Whether this node has all that the enabled partners' files need. */
final class PartnerChecks {
    private PartnerChecks() {}

    static List<Partner> enabled(ConfigResolver config) {
        return config.partners().stream().filter(Partner::enabled).toList();
    }

    /** The profiles that this node would use for a partner. */
    static List<IntegrationProfile> profiles(ConfigResolver config, Partner partner) {
        return partner.profiles().stream()
                .map(IntegrationProfile::messageType)
                .distinct()
                .flatMap(type -> config.currentProfile(partner.id(), type).stream())
                .toList();
    }

    static void check(Findings out, ConfigResolver config, List<StepInfo> steps) {
        List<Partner> partners = enabled(config);
        if (partners.isEmpty()) {
            out.warn("No partner is enabled.", "Describe the bank and a partner in YAML, and publish it.");
        }
        for (StepInfo step : steps) {
            if (step.state().equals("missing")) {
                out.fail(
                        "The " + step.kind() + " " + step.code() + " is missing, and " + step.filesWaiting()
                                + " files wait for it.",
                        "Install or configure its feature; h2h:steps names the profiles that use it.");
            }
        }
        List<String> mute = new ArrayList<>();
        List<String> accountless = new ArrayList<>();
        List<String> unserved = new ArrayList<>();
        for (Partner partner : partners) {
            List<ChannelConfig> channels =
                    partner.channels().stream().filter(ChannelConfig::enabled).toList();
            if (channels.isEmpty()) {
                mute.add(partner.id());
            }
            if (partner.debitAccounts().isEmpty()) {
                accountless.add(partner.id());
            }
            channels.stream()
                    .filter(channel -> config.currentProfile(partner.id(), channel.messageType())
                            .isEmpty())
                    .forEach(channel -> unserved.add(partner.id() + "/" + channel.name()));
        }
        if (!mute.isEmpty()) {
            out.warn("No channel is enabled for " + Findings.some(mute) + ".", "Add one, or disable the partner.");
        }
        if (!accountless.isEmpty()) {
            out.warn(
                    "All payments of " + Findings.some(accountless) + " would be rejected.",
                    "List their debitAccounts.");
        }
        if (!unserved.isEmpty()) {
            out.fail(
                    "This node's environment has no profile for " + Findings.some(unserved) + ".",
                    "Add one, or mend h2h.environment in etc/system.properties.");
        }
        out.otherwiseOk(partners.size() + " partner(s), each with a channel, accounts, a profile and all its steps.");
    }

    static void checkClearing(Findings out, ConfigResolver config, boolean hasChannel) {
        List<String> outward = enabled(config).stream()
                .filter(partner -> profiles(config, partner).stream()
                        .anyMatch(profile -> !profile.ownBankOnly()
                                && !profile.stepsOf(Phase.POSTING).isEmpty()))
                .map(Partner::id)
                .toList();
        if (outward.isEmpty()) {
            out.ok("No partner pays other banks.");
            return;
        }
        if (hasChannel) {
            out.ok("Payments to other banks have a channel to clearing.");
        } else {
            out.fail(
                    "With no channel to clearing, payments of " + Findings.some(outward)
                            + " to other banks wait unposted.",
                    "Add an event channel named clearing with the code PAYMENT_POSTED, or set ownBankOnly.");
        }
        if (config.bank().map(bank -> bank.settlementAccounts().isEmpty()).orElse(true)) {
            out.fail(
                    "The bank has no settlement account.", "Name one for each currency under bank.settlementAccounts.");
        }
    }
}
