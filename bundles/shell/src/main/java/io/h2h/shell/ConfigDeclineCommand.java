package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-decline}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "config-decline", description = "Declines or withdraws a draft")
public final class ConfigDeclineCommand extends DraftCommand {
    @Argument(name = "draft", required = true, description = "Its number")
    String draft = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        drafts().decline(numberOf(draft), namedActor());
        say(out, "Draft " + draft + " is declined.");
    }
}
