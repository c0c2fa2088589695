package io.h2h.shell;

import io.h2h.host.operator.Keys;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.support.CommandException;

/** A command that the security bundle serves. */
abstract class KeyCommand extends ServiceCommand {
    Keys keys() throws CommandException {
        return service(Keys.class);
    }

    void tell(PrintStream out, List<String> changes, boolean dryRun) throws IOException {
        say(
                out,
                changes.isEmpty()
                        ? "Nothing to change."
                        : String.join(" ", changes) + (dryRun ? " Dry run: nothing was changed." : ""));
    }
}
