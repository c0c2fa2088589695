package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:decline}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "decline", description = "Declines or withdraws a proposal")
public final class DeclineCommand extends ServiceCommand {
    @Argument(name = "proposal", required = true, description = "Its number")
    String proposal = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        reviews.decline(proposalNumber(proposal), actor());
        say(out, "Proposal " + proposal + " is declined.");
    }
}
