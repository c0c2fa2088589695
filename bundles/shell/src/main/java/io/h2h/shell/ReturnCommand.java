package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:return}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "return",
        description = "Records that a payment came back, and that the partner's account is credited")
public final class ReturnCommand extends PaymentNoticeCommand {
    @Option(name = "--reason", required = true, description = "The ISO 20022 return reason, such as AC04")
    String reason = "";

    @Option(
            name = "--refund",
            required = true,
            description = "The core's reference of the credit to the partner's account")
    String refund = "";

    @Option(name = "--text", description = "Further words for the partner")
    String text = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        enter(out, Map.of("outcome", "RETURNED", "reason", reason, "refund_reference", refund, "text", text));
    }
}
