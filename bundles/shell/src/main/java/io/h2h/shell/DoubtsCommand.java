package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:doubts}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "doubts", description = "Lists the payments whose outcome is not known")
public final class DoubtsCommand extends PaymentListingCommand {
    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        List<Reviews.InDoubt> doubts = reviews.doubts(fileId, limit());
        Table table = new Table(
                        "Payment", "Partner", "Reference", "Amount", "Sent", "Node", "Quiet since", "Cause", "Inquiry")
                .whenEmpty("No payment is in doubt.");
        for (Reviews.InDoubt doubt : doubts) {
            Instant quiet = doubt.quietSince();
            table.row(
                    doubt.paymentId(),
                    doubt.partnerId(),
                    doubt.reference(),
                    Wording.money(doubt.amount(), doubt.currency()),
                    Wording.time(doubt.sentAt()),
                    doubt.node(),
                    quiet == null ? "may still send" : Wording.time(quiet),
                    doubt.cause(),
                    doubt.lastAnswer());
        }
        list(out, doubts, table);
    }
}
