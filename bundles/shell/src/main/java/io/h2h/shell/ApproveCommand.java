package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:approve}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "approve", description = "Carries out another user's proposal")
public final class ApproveCommand extends ServiceCommand {
    @Argument(name = "proposal", required = true, description = "Its number")
    String proposal = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        try (FindingsOutput findings = new FindingsOutput(out, json)) {
            reviews.approve(proposalNumber(proposal), namedActor(), findings);
            findings.finish(null);
        }
    }
}
