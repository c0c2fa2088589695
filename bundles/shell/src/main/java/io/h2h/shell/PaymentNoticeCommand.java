package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.support.CommandException;

/** A notice about one payment. The amount and the currency guard against a mistyped id. */
abstract class PaymentNoticeCommand extends NoticeCommand {
    @Argument(name = "payment", required = true, description = "The payment's id")
    String payment = "";

    @Argument(index = 1, name = "amount", required = true, description = "Its whole amount, such as 10.50")
    String amount = "";

    @Argument(index = 2, name = "currency", required = true, description = "Its currency")
    String currency = "";

    void enter(PrintStream out, Map<String, String> outcome) throws CommandException, IOException {
        Map<String, String> notice = new HashMap<>(outcome);
        notice.putAll(Map.of("payment_id", payment, "amount", amount, "currency", currency));
        tell(out, notices().enter(notice, namedActor()));
    }
}
