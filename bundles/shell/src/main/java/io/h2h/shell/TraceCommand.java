package io.h2h.shell;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.Trace;
import java.io.IOException;
import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:trace}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "trace", description = "Tells the story of a file or a payment")
public final class TraceCommand extends TableOrJsonCommand {
    @Reference
    Operations operations;

    @Argument(name = "id", required = true, description = "A file's id or correlation id, or a payment's id")
    @Completion(FileIdCompleter.class)
    String id = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Trace trace = operations
                .trace(id)
                .orElseThrow(() -> failure("No file or payment has the id " + Problem.quote(id) + "."));
        if (json) {
            Json.print(out, trace);
            return;
        }
        facts(trace.file()).print(out);
        out.println();
        PaymentResult payment = trace.payment();
        if (payment != null) {
            facts(payment).print(out);
            out.println();
        }
        Table events = new Table("Time", "Node", "Event", "Step", "Bundle", "Detail");
        for (Trace.Event event : trace.events()) {
            events.row(
                    event.at().truncatedTo(ChronoUnit.MILLIS),
                    event.node(),
                    event.event(),
                    event.step(),
                    event.bundle(),
                    event.detail());
        }
        events.print(out);
    }

    private static Table facts(FileInfo file) {
        return Table.ofFacts()
                .fact("File", file.id())
                .fact("Name", file.name())
                .fact("Partner", file.partnerId())
                .fact("Correlation id", file.correlationId())
                .fact("Received", Wording.time(file.receivedAt()))
                .fact("State", file.state() + " (" + file.status() + ")")
                .fact("Payments", Wording.counts(file.counts()))
                .row("In doubt", file.inDoubt())
                .row("Reports delivered", file.reportsDelivered())
                .fact("Reason", Wording.cause(file.reason()))
                .fact("Waiting for", Wording.cause(file.waitingFor()));
    }

    private static Table facts(PaymentResult result) {
        Payment payment = result.payment();
        return Table.ofFacts()
                .fact("Payment", result.id())
                .fact("Reference", payment.reference())
                .fact("From", payment.debtor().account())
                .fact("To", payment.creditor().account())
                .fact("Bank", payment.creditor().bank())
                .fact("Beneficiary", payment.creditor().name())
                .fact("Amount", Wording.money(payment.amount(), payment.currency()))
                .fact("Value date", Objects.toString(Wording.date(payment.valueDate()), ""))
                .fact("Narrative", payment.narrative())
                .row("Status", result.status())
                .fact("Reason", Wording.cause(result.reason()))
                .fact("Core reference", result.coreReference());
    }
}
