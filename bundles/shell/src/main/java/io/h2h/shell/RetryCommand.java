package io.h2h.shell;

import io.h2h.host.operator.DeadLetters;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:retry}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "retry", description = "Tries a waiting file again now")
public final class RetryCommand extends FileActionCommand {

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        say(out, service(DeadLetters.class).retry(fileId, actor()));
    }
}
