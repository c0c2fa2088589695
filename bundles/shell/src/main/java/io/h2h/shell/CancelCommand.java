package io.h2h.shell;

import io.h2h.host.operator.Cancellations;
import io.h2h.host.partner.Cancellation;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:cancel}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "cancel",
        description = "Cancels a payment, or all of a file, that has not been sent")
public final class CancelCommand extends ServiceCommand {
    @Option(name = "--reason", description = "Why, for the audit trail")
    String reason = "";

    @Argument(name = "id", required = true, description = "A payment's or a file's id")
    @Completion(FileIdCompleter.class)
    String id = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Cancellation outcome = service(Cancellations.class).cancel(id, reason, actor());
        if (json) {
            Json.print(out, outcome);
        }
        if (outcome.tooLate() > 0) {
            throw failure(outcome.sentence());
        }
        if (!json) {
            out.println(outcome.sentence());
        }
    }
}
