package io.h2h.shell;

import io.h2h.host.operator.ApiTokens;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:token-revoke}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "token-revoke", description = "Ends a bearer token, on all nodes")
public final class TokenRevokeCommand extends ServiceCommand {
    @Argument(name = "id", required = true, description = "Its id in h2h:tokens")
    String id = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        service(ApiTokens.class).revoke(id, actor());
        say(out, "Token " + id + " is revoked.");
    }
}
