package io.h2h.shell;

import io.h2h.host.operator.EventBacklogs;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** {@code h2h:events}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "events",
        description = "Shows what each event channel has yet to deliver")
public final class EventsCommand extends TableOrJsonCommand {
    // A reference to the service itself would take every command away while the relay is being upgraded.
    @Reference
    BundleContext context;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<EventBacklogs.Backlog> backlogs = backlogs();
        if (json) {
            Json.print(out, backlogs);
            return;
        }
        Table table = new Table("Channel", "Type", "Codes", "Waiting", "Oldest", "Node", "Last error")
                .whenEmpty("No event channels; add one under 'events' with h2h:config-apply.");
        for (EventBacklogs.Backlog backlog : backlogs) {
            Instant oldest = backlog.oldest();
            table.row(
                    backlog.name().isEmpty() ? "(none)" : backlog.name(),
                    backlog.type(),
                    String.join(", ", backlog.codes()),
                    backlog.waiting(),
                    oldest == null
                            ? ""
                            : Duration.between(oldest, Instant.now()).toSeconds() + " s",
                    backlog.node(),
                    backlog.lastError());
        }
        table.print(out);
    }

    private List<EventBacklogs.Backlog> backlogs() throws CommandException {
        ServiceReference<EventBacklogs> reference = context.getServiceReference(EventBacklogs.class);
        EventBacklogs service = reference == null ? null : context.getService(reference);
        if (service == null) {
            throw failure("The feature h2h-events is not running on this node.");
        }
        try {
            return service.list();
        } finally {
            context.ungetService(reference);
        }
    }
}
