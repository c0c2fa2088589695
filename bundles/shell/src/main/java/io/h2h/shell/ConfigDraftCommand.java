package io.h2h.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import org.apache.felix.service.command.Process;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-draft}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "config-draft",
        description = "Drafts the YAML on standard input, for someone else to publish")
public final class ConfigDraftCommand extends DraftCommand {
    @Option(name = "--reason", description = "Why the change is wanted")
    String reason = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Process process = Process.Utils.current();
        InputStream in = process == null ? session.getKeyboard() : process.in();
        announce(out, drafts().draft(LocalFile.text(in, "The input"), reason, namedActor()));
    }
}
