package io.h2h.sandbox.payments;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Chains of messages, each within the 10,000 characters that the SWIFT network allows. */
final class Mt101Writer {
    private static final int TRANSACTIONS_IN_A_MESSAGE = 35;
    private static final int MAX_CHAIN = 99_999;
    private static final int LINE_CHARS = 35;
    private static final int MAX_LINES = 4;

    private final Writer out;

    Mt101Writer(Writer out) {
        this.out = out;
    }

    void write(String messageId, Iterable<PaymentOrder> payments) throws IOException {
        int messages = 0;
        Runs counting = new Runs(payments, TRANSACTIONS_IN_A_MESSAGE);
        while (!counting.next().isEmpty()) {
            messages++;
        }
        Runs runs = new Runs(payments, TRANSACTIONS_IN_A_MESSAGE);
        for (int written = 0; written < messages; written++) {
            int index = written % MAX_CHAIN;
            String place = (index + 1) + "/" + Math.min(MAX_CHAIN, messages - (written - index));
            writeMessage(Text.end(messageId, 16), place, runs.next());
        }
    }

    private void writeMessage(String reference, String placeInChain, List<PaymentOrder> run) throws IOException {
        line("{1:F01ACMEDEFFAXXX0000000000}{2:I101" + SandboxBank.BIC + "XXXXN}{4:");
        line(":20:" + reference);
        line(":28D:" + placeInChain);
        lines(":50H:/" + run.get(0).debitAccount() + "\r\n", SandboxBank.PARTNER_NAME);
        line(":30:" + Text.yymmdd(run.get(0).valueDate()));
        for (PaymentOrder payment : run) {
            String amount = payment.amount().toPlainString().replace('.', ',');
            line(":21:" + payment.reference());
            line(":32B:" + payment.currency() + amount + (amount.contains(",") ? "" : ","));
            if (!payment.creditBank().isEmpty()) {
                line((Character.isLetter(payment.creditBank().charAt(0)) ? ":57A:" : ":57C://NG")
                        + payment.creditBank());
            }
            lines(":59:/" + payment.creditAccount() + "\r\n", payment.beneficiaryName());
            if (!payment.narrative().isEmpty()) {
                lines(":70:", payment.narrative());
            }
            line(":71A:SHA");
        }
        line("-}");
    }

    private void lines(String start, String text) throws IOException {
        out.write(start);
        String rest = Text.plain(text);
        for (int count = 0; count < MAX_LINES && !rest.isEmpty(); count++) {
            int space = rest.lastIndexOf(' ', LINE_CHARS);
            int end = rest.length() > LINE_CHARS && space > 0 ? space : Math.min(rest.length(), LINE_CHARS);
            line(rest.substring(0, end));
            rest = rest.substring(end).strip();
        }
    }

    private void line(String text) throws IOException {
        out.write(text);
        out.write("\r\n");
    }
}
