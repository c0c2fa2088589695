package io.h2h.shell;

import io.h2h.host.operator.EventBacklogs;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:events}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "events",
        description = "Shows what each event channel has yet to deliver")
public final class EventsCommand extends ServiceCommand {
    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<EventBacklogs.Backlog> backlogs = service(EventBacklogs.class).list();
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
        show(out, backlogs, table);
    }
}
