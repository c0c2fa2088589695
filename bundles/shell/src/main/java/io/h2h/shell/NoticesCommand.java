package io.h2h.shell;

import io.h2h.host.operator.ClearingNotices;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:notices}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "notices",
        description = "Shows whether clearing's notices are read, and which wait")
public final class NoticesCommand extends NoticeCommand {
    @Override
    void run(PrintStream out) throws CommandException, IOException {
        ClearingNotices.Overview overview = notices().overview();
        Table facts = Table.ofFacts()
                .row("This node", overview.reading())
                .row(
                        "Waiting for a posting",
                        overview.waiting()
                                + (overview.oldestWaiting() == null ? "" : ", since " + overview.oldestWaiting()));
        for (ClearingNotices.Proposal proposal : overview.proposals()) {
            facts.row(
                    "Entry " + proposal.number(),
                    proposal.settlements() + " settlements and " + proposal.returns() + " returns by "
                            + proposal.proposedBy() + " wait for approval: " + proposal.source());
            proposal.examples().forEach(example -> facts.row("", example));
        }
        show(out, overview, facts);
    }
}
