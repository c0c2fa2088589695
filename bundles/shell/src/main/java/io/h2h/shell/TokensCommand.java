package io.h2h.shell;

import io.h2h.host.operator.ApiTokens;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:tokens}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "tokens", description = "Lists partners' bearer tokens, newest first")
public final class TokensCommand extends ListingCommand {
    @Option(name = "--partner", description = "Only this partner's")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        List<ApiTokens.Token> tokens = service(ApiTokens.class).list(partner, limit());
        Table table = new Table("Id", "Partner", "Channel", "Issued", "By", "Expires", "Revoked");
        for (ApiTokens.Token token : tokens) {
            table.row(
                    token.id(),
                    token.partner(),
                    token.channel(),
                    Wording.time(token.issuedAt()) + (token.awaitsApproval() ? " (awaits approval)" : ""),
                    token.issuedBy(),
                    timeOrBlank(token.expiresAt()),
                    timeOrBlank(token.revokedAt()));
        }
        list(out, tokens, table);
    }

    private static String timeOrBlank(@Nullable Instant time) {
        return time == null ? "" : Wording.time(time);
    }
}
