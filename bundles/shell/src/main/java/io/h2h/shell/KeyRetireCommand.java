package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:key-retire}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "key-retire",
        description = "Takes an OpenPGP key out of use for new files")
public final class KeyRetireCommand extends KeyCommand {
    @Option(name = "--dry-run", description = "Check it and list the changes, but make none")
    boolean dryRun;

    @Argument(name = "fingerprint", required = true, description = "Of a primary key, as h2h:keys shows it")
    String fingerprint = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        tell(out, keys().retire(fingerprint, actor(), dryRun), dryRun);
    }
}
