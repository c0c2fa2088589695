package io.h2h.shell;

import io.h2h.host.operator.PostingControl;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:nodes}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "nodes",
        description = "Lists each start of a gateway process, newest first")
public final class NodesCommand extends ListingCommand {

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<PostingControl.Node> nodes =
                service(PostingControl.class).nodes().stream().limit(limit()).toList();
        Table table = new Table("Id", "Started", "Last heard", "State");
        for (PostingControl.Node node : nodes) {
            Instant deadAt = node.deadAt();
            String alive = node.beating() ? "running" : "silent";
            table.row(
                    node.id(),
                    Wording.time(node.startedAt()),
                    Wording.time(node.seenAt()),
                    deadAt == null ? alive : "dead since " + Wording.time(deadAt));
        }
        list(out, nodes, table);
    }
}
