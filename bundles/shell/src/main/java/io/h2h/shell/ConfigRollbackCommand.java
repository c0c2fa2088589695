package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-rollback}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "config-rollback",
        description = "Drafts the undoing of a change of configuration")
public final class ConfigRollbackCommand extends DraftCommand {
    @Option(name = "--reason", description = "Why it is to be undone")
    String reason = "";

    @Argument(name = "change", required = true, description = "Its number in h2h:config-history")
    String change = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        announce(out, drafts().rollBack(numberOf(change), reason, namedActor()));
    }
}
