package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:proposals}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "proposals",
        description = "Lists the open proposals, or the payments of one")
public final class ProposalsCommand extends ListingCommand {
    @Option(name = "--all", description = "Also those that are decided")
    boolean all;

    @Argument(name = "proposal", description = "Its number")
    @Nullable
    String number;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        if (number != null) {
            int wanted = proposalNumber(number);
            try (FindingsOutput findings = new FindingsOutput(out, json)) {
                reviews.paymentsOf(wanted, findings);
                findings.finish(null);
            }
            return;
        }
        List<Reviews.Proposal> proposals = reviews.proposals(all, limit());
        Table table = new Table("Id", "Decision", "Payments", "Total", "By", "At", "State", "Reason")
                .whenEmpty("No proposals.");
        for (Reviews.Proposal proposal : proposals) {
            String totals = proposal.totals().entrySet().stream()
                    .map(total -> Wording.money(total.getValue(), total.getKey()))
                    .collect(Collectors.joining(", "));
            table.row(
                    proposal.id(),
                    proposal.decision(),
                    proposal.payments(),
                    totals,
                    proposal.proposedBy(),
                    Wording.time(proposal.proposedAt()),
                    proposal.state() + " " + proposal.decidedBy(),
                    proposal.reason());
        }
        list(out, proposals, table);
    }
}
