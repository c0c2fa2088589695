package io.h2h.sandbox.payments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;

/** A header with the message id, a line for each payment, and a trailer with their count and sum. */
public final class FixedWidthWriter {
    /** Of the columns of {@link Table#HEADINGS}. */
    private static final List<Integer> WIDTHS = List.of(35, 34, 34, 70, 15, 3, 10, 70, 11);

    private FixedWidthWriter() {}

    /** What {@code TRANSFORM_INBOUND} must be told about these files. */
    public static void settings(ObjectNode step) {
        step.put("format", "fixed").put("decimalSeparator", ".").put("dateFormat", "yyyy-MM-dd");
        step.put("recordType", "D");
        step.putObject("header").put("marker", "H").put("messageId", "2-36");
        step.putObject("trailer").put("marker", "T").put("count", "2-10").put("sum", "11-28");
        ObjectNode layout = step.putObject("layout");
        int last = 1;
        for (int column = 0; column < WIDTHS.size(); column++) {
            layout.put(Table.HEADINGS.get(column), (last + 1) + "-" + (last + WIDTHS.get(column)));
            last += WIDTHS.get(column);
        }
    }

    static void write(Writer out, String messageId, Iterable<PaymentOrder> payments) throws IOException {
        out.write("H" + Text.left(messageId, 35) + "\n");
        long count = 0;
        BigDecimal sum = BigDecimal.ZERO;
        for (PaymentOrder payment : payments) {
            List<String> cells = Table.cells(payment);
            out.write('D');
            for (int column = 0; column < WIDTHS.size(); column++) {
                out.write(Text.left(cells.get(column), WIDTHS.get(column)));
            }
            out.write('\n');
            count++;
            sum = sum.add(payment.amount());
        }
        out.write("T" + Text.digits(count, 9) + Text.left(sum.toPlainString(), 18) + "\n");
    }
}
