package io.h2h.shell;

import io.h2h.host.operator.ConfigDrafts;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-publish}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "config-publish", description = "Applies someone else's draft")
public final class ConfigPublishCommand extends DraftCommand {
    @Argument(name = "draft", required = true, description = "Its number")
    String draft = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        ConfigDrafts.Change change = drafts().publish(numberOf(draft), namedActor());
        say(out, String.join(" ", change.changes()) + " Published as change " + change.id() + ".");
    }
}
