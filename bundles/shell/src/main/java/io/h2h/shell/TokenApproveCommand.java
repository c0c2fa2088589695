package io.h2h.shell;

import io.h2h.host.operator.ApiTokens;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:token-approve}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "token-approve",
        description = "Lets a token that someone else issued be used")
public final class TokenApproveCommand extends ServiceCommand {
    @Argument(name = "id", required = true, description = "The token's id, as h2h:tokens lists it")
    String id = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        service(ApiTokens.class).approve(id, namedActor());
        say(out, "Token " + id + " is approved.");
    }
}
