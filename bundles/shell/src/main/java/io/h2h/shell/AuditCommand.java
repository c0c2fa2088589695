package io.h2h.shell;

import io.h2h.api.Problem;
import io.h2h.host.operator.Audits;
import io.h2h.host.operator.Trace;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:audit}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "audit", description = "Lists the audit events that belong to no file")
public final class AuditCommand extends ServiceCommand {
    private static final int MAX_EVENTS = 10_000;

    @Option(
            name = "--since",
            description = "A date in UTC, such as 2027-01-31, or a time, such as 2027-01-31T09:00:00Z")
    String since = "1970-01-01";

    @Option(name = "--limit", description = "How many of the newest at most")
    String limit = "50";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<Trace.Event> events = service(Audits.class).events(start(), number("--limit", limit, MAX_EVENTS));
        Table table = new Table("Time", "Node", "Event", "Bundle", "Detail").whenEmpty("No events.");
        events.forEach(e -> table.row(Wording.time(e.at()), e.node(), e.event(), e.bundle(), e.detail()));
        show(out, events, table);
    }

    private Instant start() throws CommandException {
        try {
            return Instant.parse(since.contains("T") ? since : since + "T00:00:00Z");
        } catch (DateTimeParseException e) {
            throw failure("--since must be like 2027-01-31 or 2027-01-31T09:00:00Z, not " + Problem.quote(since) + ".");
        }
    }
}
