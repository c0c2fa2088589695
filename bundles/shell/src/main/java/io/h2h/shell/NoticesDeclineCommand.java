package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:notices-decline}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "notices-decline",
        description = "Drops settlements and returns that wait for approval")
public final class NoticesDeclineCommand extends NoticeCommand {
    @Argument(name = "number", required = true, description = "The entry, as h2h:notices lists it")
    String number = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        notices().decline(proposalNumber(number), namedActor());
        say(out, "Entry " + number + " is declined.");
    }
}
