package io.h2h.shell;

import io.h2h.host.operator.DeadLetters;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:dead-letters}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "dead-letters", description = "Lists the work that waits for an operator")
public final class DeadLettersCommand extends ListingCommand {

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<DeadLetters.Letter> stuck = service(DeadLetters.class).list(limit());
        Table table = new Table("File", "Partner", "Name", "Work", "Kind", "Retries", "Why")
                .whenEmpty("Nothing waits for an operator.");
        for (DeadLetters.Letter letter : stuck) {
            table.row(
                    letter.fileId(),
                    letter.partnerId(),
                    letter.name(),
                    letter.work(),
                    letter.kind(),
                    letter.retries(),
                    Wording.cause(letter.reason()));
        }
        list(out, stuck, table);
    }
}
