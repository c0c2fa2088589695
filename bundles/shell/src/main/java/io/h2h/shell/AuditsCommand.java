package io.h2h.shell;

import io.h2h.host.operator.Audits;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.support.CommandException;

/** A command that the audit bundle serves. */
abstract class AuditsCommand extends ReviewCommand {
    @Override
    String feature() {
        return "h2h-audit";
    }

    abstract void run(Audits audits, PrintStream out) throws CommandException, IOException;

    @Override
    final void run(PrintStream out) throws CommandException, IOException {
        run(service(Audits.class), out);
    }
}
