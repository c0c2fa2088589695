package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:inquire}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "inquire", description = "Asks core banking about doubts now")
public final class InquireCommand extends ServiceCommand {
    @Argument(name = "ids", multiValued = true, description = "Payments or files; all doubts if there is none")
    List<String> ids = List.of();

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        try (FindingsOutput findings = new FindingsOutput(out, json)) {
            reviews.inquire(ids, actor(), findings);
            findings.finish(null);
        }
    }
}
