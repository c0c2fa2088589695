package io.h2h.shell;

import io.h2h.host.operator.ApiTokens;
import io.h2h.host.operator.FourEyes;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:token-issue}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "token-issue",
        description = "Makes a bearer token for a partner's HTTP channel, and prints it this once")
public final class TokenIssueCommand extends ServiceCommand {
    private static final int MAX_DAYS = 3650;

    @Option(name = "--channel", description = "The channel's name, if the partner has several of type http")
    @Nullable
    String channel;

    @Option(name = "--days", description = "How long it lasts; until it is revoked, by default")
    @Nullable
    String days;

    @Argument(name = "partner", required = true, description = "The partner's id")
    String partner = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        Duration life = days == null ? null : Duration.ofDays(number("--days", days, MAX_DAYS));
        say(out, service(ApiTokens.class).issue(partner, channel, life, actor()));
        if (FourEyes.required() && !json) {
            out.println("It opens nothing until a second person approves it: h2h:tokens, h2h:token-approve ID");
        }
    }
}
