package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:holds}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "holds", description = "Lists the payments that are held for review")
public final class HoldsCommand extends PaymentListingCommand {
    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        List<Reviews.Held> holds = reviews.holds(fileId, limit());
        Table table = new Table("Payment", "Partner", "Reference", "Amount", "Why").whenEmpty("No payment is held.");
        for (Reviews.Held held : holds) {
            table.row(
                    held.paymentId(),
                    held.partnerId(),
                    held.reference(),
                    Wording.money(held.amount(), held.currency()),
                    held.reason());
        }
        list(out, holds, table);
    }
}
