package io.h2h.shell;

import io.h2h.host.operator.Audits;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:audit-verify}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "audit-verify",
        description = "Checks the audit trail against its hash chain")
public final class AuditVerifyCommand extends ServiceCommand {
    @Option(name = "--head", description = "A head that was printed or logged earlier, which the chain must still have")
    @Nullable
    String head;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Audits.Verification found = service(Audits.class).verify(head);
        if (json) {
            Json.print(out, found);
        } else {
            found.faults().forEach(fault -> out.println(Terminals.safe(fault)));
            Table.ofFacts()
                    .row("Intact records", found.records())
                    .row("Purged records", found.purged())
                    .row("Faults", found.faultCount())
                    .row("Head", found.head())
                    .print(out);
        }
        if (found.faultCount() > 0) {
            throw failure("The audit trail does not verify. Faults: " + found.faultCount() + ".");
        }
    }
}
