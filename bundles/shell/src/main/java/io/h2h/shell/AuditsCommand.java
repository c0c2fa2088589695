package io.h2h.shell;

import io.h2h.host.operator.Audits;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.support.CommandException;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** Finds the audit service as it runs: while an injected service is absent, Karaf withdraws all of a bundle's commands. */
abstract class AuditsCommand extends TableOrJsonCommand {
    @Reference
    BundleContext context;

    abstract void run(Audits audits, PrintStream out) throws CommandException, IOException;

    @Override
    final void run(PrintStream out) throws CommandException, IOException {
        ServiceReference<Audits> reference = context.getServiceReference(Audits.class);
        Audits audits = reference == null ? null : context.getService(reference);
        if (audits == null) {
            throw failure("The bundle h2h-audit is not running.");
        }
        try {
            run(audits, out);
        } finally {
            context.ungetService(reference);
        }
    }
}
