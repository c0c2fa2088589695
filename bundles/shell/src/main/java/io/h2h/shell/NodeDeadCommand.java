package io.h2h.shell;

import io.h2h.host.operator.PostingControl;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:node-dead}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "node-dead",
        description = "Confirms that a node's process has ended, so that its doubts can be settled")
public final class NodeDeadCommand extends ServiceCommand {
    @Argument(name = "node", required = true, description = "Its id in h2h:nodes")
    String node = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        say(out, service(PostingControl.class).confirmDead(node, actor()));
    }
}
