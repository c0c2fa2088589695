package io.h2h.shell;

import io.h2h.host.operator.PostingControl;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:database-reconciled}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "database-reconciled",
        description = "Trusts a restored database, and lets posting go on")
public final class DatabaseReconciledCommand extends ServiceCommand {

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        say(out, service(PostingControl.class).databaseReconciled(actor()));
    }
}
