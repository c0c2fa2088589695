package io.h2h.shell;

import io.h2h.host.operator.Search;
import io.h2h.host.operator.Today;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:today}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "today", description = "Shows today's volumes, and what is stuck and why")
public final class TodayCommand extends ServiceCommand {

    private static final int LISTED = 50;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Today today = service(Today.class);
        Today.Volumes volumes = today.volumes();
        Today.Stuck stuck = today.stuck(LISTED);
        Search.Lag lag = service(Search.class).lag();
        if (json) {
            Json.print(out, Map.of("volumes", volumes, "stuck", stuck, "indexLag", lag));
            return;
        }
        Table partners =
                new Table("Partner", "Files", "Refused", "Paid", "Pending", "Rejected").whenEmpty("No files today.");
        volumes.byPartner()
                .forEach((partner, counts) -> partners.row(
                        partner,
                        counts.files(),
                        counts.refusedFiles(),
                        counts.paid(),
                        counts.pending(),
                        counts.rejected()));
        partners.print(out);
        volumes.submitted().forEach((currency, sum) -> out.println("Submitted: " + Wording.money(sum, currency)));
        out.println();
        Table waiting = new Table("File", "Partner", "Name", "Received", "Cause", "Why").whenEmpty("Nothing is stuck.");
        stuck.listed()
                .forEach(file -> waiting.row(
                        file.fileId(),
                        file.partnerId(),
                        file.name(),
                        Wording.time(file.receivedAt()),
                        file.cause(),
                        Wording.cause(file.reason())));
        waiting.print(out);
        if (stuck.listed().size() == LISTED) {
            out.println("All waiting files, by cause: " + stuck.files());
        }
        if (lag.since() != null) {
            out.println("The search index lacks " + lag.payments() + " payments, received since "
                    + Wording.time(lag.since()) + ".");
        }
    }
}
