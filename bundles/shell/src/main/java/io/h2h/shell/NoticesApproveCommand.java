package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:notices-approve}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "notices-approve",
        description = "Records the settlements and returns that another person entered")
public final class NoticesApproveCommand extends NoticeCommand {
    @Argument(name = "number", required = true, description = "The entry, as h2h:notices lists it")
    String number = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        tell(out, notices().approve(proposalNumber(number), namedActor()));
    }
}
