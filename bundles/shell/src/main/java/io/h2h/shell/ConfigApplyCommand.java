package io.h2h.shell;

import io.h2h.host.operator.ConfigEditor;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;

/** {@code h2h:config-apply}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "config-apply",
        description = "Applies a YAML configuration, or drafts it where changes take two people")
public final class ConfigApplyCommand extends TableOrJsonCommand {
    @Reference
    ConfigEditor editor;

    @Option(name = "--dry-run", description = "Check it and list the changes, but make none")
    boolean dryRun;

    @Argument(name = "file", required = true, description = "A YAML file on this node")
    @Completion(FileCompleter.class)
    String file = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<String> changes = editor.apply(file(file).text(), actor(), dryRun);
        if (json) {
            Json.print(out, changes);
        } else if (changes.isEmpty()) {
            out.println("Nothing to change.");
        } else {
            changes.forEach(change -> out.println(Terminals.safe(change)));
            if (dryRun || !editor.onlyDrafts()) {
                out.println(dryRun ? "Dry run: nothing was changed." : "Applied.");
            }
        }
    }
}
