package io.h2h.shell;

import io.h2h.host.operator.ConfigDrafts;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-diff}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "config-diff",
        description = "Shows what a draft would change, line by line")
public final class ConfigDiffCommand extends DraftCommand {
    @Option(name = "--change", description = "The number is that of a change in the history")
    boolean ofChange;

    @Argument(name = "number", required = true, description = "A draft's number")
    String number = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        int id = numberOf(number);
        List<ConfigDrafts.Difference> parts =
                ofChange ? drafts().differenceOfChange(id) : drafts().differenceOfDraft(id);
        if (json) {
            Json.print(out, parts);
            return;
        }
        for (ConfigDrafts.Difference part : parts) {
            out.println("=== " + Terminals.safe(part.part()));
            part.lines().forEach(line -> out.println(Terminals.safe(line)));
        }
    }
}
