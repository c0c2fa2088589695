package io.h2h.shell;

import com.google.common.primitives.Ints;
import io.h2h.api.Problem;
import io.h2h.host.operator.Audits;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:purge}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "purge",
        description = "Removes files that were finished long ago, for good")
public final class PurgeCommand extends ServiceCommand {
    @Option(name = "--older-than", required = true, description = "Days since the file was finished")
    String olderThan = "";

    @Option(name = "--dry-run", description = "Count the files, but remove none")
    boolean dryRun;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Integer days = Ints.tryParse(olderThan);
        if (days == null) {
            throw failure("--older-than must be a number of days, not " + Problem.quote(olderThan) + ".");
        }
        Audits.Purged purged = service(Audits.class).purge(days, actor(), dryRun);
        if (json) {
            Json.print(out, purged);
            return;
        }
        Table.ofFacts()
                .row("Older than", purged.days() + " days" + (purged.days() > days ? ", for the duplicate window" : ""))
                .row(dryRun ? "Files to purge" : "Files purged", purged.files())
                .row("Their payments", purged.payments())
                .row("Old files still needed", purged.kept())
                .print(out);
        if (dryRun) {
            out.println("Dry run: nothing was removed.");
        } else if (!purged.finished()) {
            out.println("The purge gave way to intake. Run it again to remove the rest of these files' payments.");
        }
    }
}
