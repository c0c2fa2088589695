package io.h2h.shell;

import io.h2h.host.operator.DeadLetters;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:discard}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "discard",
        description = "Gives up a file's dead letter or review, and tells the partner")
public final class DiscardCommand extends FileActionCommand {

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        say(out, service(DeadLetters.class).discard(fileId, actor()));
    }
}
