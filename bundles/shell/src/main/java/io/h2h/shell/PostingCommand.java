package io.h2h.shell;

import io.h2h.host.operator.PostingControl;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:posting}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "posting",
        description = "Shows what holds posting up: pauses, open circuits, a changed database")
public final class PostingCommand extends ServiceCommand {

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        PostingControl.Obstacles obstacles = service(PostingControl.class).obstacles();
        Table table = new Table("Obstacle", "For", "Since", "Why")
                .whenEmpty("Nothing holds posting up, and the database is the trusted one.");
        if (obstacles.databaseDoubt() != null) {
            table.row("Database changed", "all", "", obstacles.databaseDoubt());
        }
        for (PostingControl.Pause pause : obstacles.pauses()) {
            table.row(
                    "Paused by " + pause.actor(),
                    pause.partnerId().isEmpty() ? "all" : pause.partnerId(),
                    Wording.time(pause.since()),
                    pause.reason());
        }
        for (PostingControl.Circuit circuit : obstacles.openCircuits()) {
            table.row(
                    "Circuit open until " + Wording.time(circuit.retryAt()),
                    circuit.provider(),
                    Wording.time(circuit.since()),
                    circuit.cause());
        }
        show(out, obstacles, table);
    }
}
