package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:propose}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "propose",
        description = "Proposes a decision on doubts, holds or dead letters, for someone else to approve")
public final class ProposeCommand extends ServiceCommand {
    @Option(name = "--reason", description = "What the decision rests on")
    String reason = "";

    @Option(
            name = "--reference",
            description = "The core's reference, for posted payments that are not given as ID=REFERENCE")
    String reference = "";

    @Option(name = "--all", description = "Every payment that is now in doubt or held, or every dead letter")
    boolean all;

    @Argument(
            index = 0,
            name = "decision",
            required = true,
            description = "posted, not-posted, release, reject, retry or discard")
    String decision = "";

    @Argument(index = 1, name = "ids", multiValued = true, description = "Payments or files")
    List<String> ids = List.of();

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        if (all != ids.isEmpty()) {
            throw failure("Name payments or files, or say --all. Options go before the decision.");
        }
        Reviews.Decision decided = Arrays.stream(Reviews.Decision.values())
                .filter(known -> known.name().replace('_', '-').equalsIgnoreCase(decision))
                .findFirst()
                .orElseThrow(
                        () -> failure("The decision must be posted, not-posted, release, reject, retry or discard."));
        try (FindingsOutput findings = new FindingsOutput(out, json)) {
            findings.finish(reviews.propose(decided, ids, reference, reason, namedActor(), findings));
        }
    }
}
