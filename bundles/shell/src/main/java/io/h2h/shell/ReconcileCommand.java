package io.h2h.shell;

import io.h2h.api.Problem;
import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Basis;
import io.h2h.host.operator.Reconciliations.Period;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.jspecify.annotations.Nullable;

/** {@code h2h:reconcile}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "reconcile",
        description = "Exports a period's totals, and its differences from a core extract")
public final class ReconcileCommand extends ServiceCommand {
    @Option(name = "--extract", description = "A CSV on this node of the core's postings in the period")
    @Completion(FileCompleter.class)
    @Nullable
    String extract;

    @Option(name = "--by", description = "The day that a payment counts on: posted (the default) or received")
    String by = "posted";

    @Argument(name = "from", required = true, description = "The first day, such as 2027-01-01")
    String from = "";

    @Argument(index = 1, name = "to", required = true, description = "The last day, in the bank's time zone")
    String to = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Period period = new Period(day("The first day", from), day("The last day", to), basis());
        Reconciliations service = service(Reconciliations.class);
        long differences;
        try (InputStream csv = extract == null ? null : file(extract).open()) {
            if (json) {
                ReconciliationJson output = new ReconciliationJson(out, period, csv != null);
                differences = service.reconcile(period, csv, actor(), output);
                output.end();
            } else {
                differences = service.reconcile(period, csv, actor(), new ReconciliationCsv(out, period));
            }
        }
        if (differences > 0) {
            throw failure("Differences from the extract: " + differences + ".");
        }
    }

    private Basis basis() throws CommandException {
        return switch (by) {
            case "posted" -> Basis.POSTED;
            case "received" -> Basis.RECEIVED;
            default -> throw failure("--by must be posted or received, not " + Problem.quote(by) + ".");
        };
    }
}
