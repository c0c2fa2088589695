package io.h2h.shell;

import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:partners}. Keys and channel settings are left to {@code h2h:config-export}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "partners", description = "Lists the partners")
public final class PartnersCommand extends TableOrJsonCommand {
    @Override
    void run(PrintStream out) throws IOException {
        List<Partner> partners = config.partners();
        Table table = new Table("Id", "Name", "Enabled", "Debit accounts", "Keys", "Channels", "Profiles")
                .whenEmpty("No partners yet; add one with h2h:config-apply.");
        for (Partner partner : partners) {
            table.row(
                    partner.id(),
                    partner.name(),
                    partner.enabled() ? "yes" : "no",
                    partner.debitAccounts().size(),
                    partner.pgpKeys().size(),
                    partner.channels().stream().map(PartnersCommand::label).collect(Collectors.joining(", ")),
                    partner.profiles().stream().map(PartnersCommand::label).collect(Collectors.joining(", ")));
        }
        show(out, partners.stream().map(PartnersCommand::summary).toList(), table);
    }

    private static String label(ChannelConfig channel) {
        return channel.name() + " (" + channel.type() + (channel.enabled() ? ")" : ", off)");
    }

    private static String label(IntegrationProfile profile) {
        return profile.messageType() + "/" + profile.environment() + " v" + profile.version();
    }

    private static Map<String, Object> summary(Partner partner) {
        return Map.of(
                "id", partner.id(),
                "name", partner.name(),
                "enabled", partner.enabled(),
                "debitAccounts", partner.debitAccounts().stream().sorted().toList(),
                "pgpKeyCount", partner.pgpKeys().size(),
                "channels",
                        partner.channels().stream()
                                .map(PartnersCommand::summary)
                                .toList(),
                "profiles",
                        partner.profiles().stream()
                                .map(PartnersCommand::summary)
                                .toList());
    }

    private static Map<String, Object> summary(ChannelConfig channel) {
        return Map.of(
                "name",
                channel.name(),
                "type",
                channel.type(),
                "enabled",
                channel.enabled(),
                "messageType",
                channel.messageType());
    }

    private static Map<String, Object> summary(IntegrationProfile profile) {
        return Map.of(
                "messageType",
                profile.messageType(),
                "environment",
                profile.environment(),
                "version",
                profile.version());
    }
}
