package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:settle}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "settle", description = "Records that clearing settled a payment")
public final class SettleCommand extends PaymentNoticeCommand {
    @Override
    void run(PrintStream out) throws CommandException, IOException {
        enter(out, Map.of("outcome", "SETTLED"));
    }
}
