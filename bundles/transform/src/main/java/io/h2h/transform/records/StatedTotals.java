package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import io.h2h.transform.Verdict;
import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the host what a file says about itself. A figure that is stated twice must be the same. */
public final class StatedTotals {
    private final String messageName;
    private final Amounts amounts;
    private final String currency;
    private final PaymentSink sink;
    private @Nullable Long count;
    private @Nullable BigDecimal sum;
    private String messageId = "";

    public StatedTotals(String messageName, RecordSettings settings, PaymentSink sink) {
        this.messageName = messageName;
        this.amounts = settings.amounts;
        this.currency = settings.currency;
        this.sink = sink;
    }

    public static GatewayException missing(TotalsRow<?> row) {
        return new GatewayException(
                ErrorCode.FILE_001,
                "The file has no " + row.name() + " that starts with " + Problem.quote(row.marker())
                        + ". Is it complete?");
    }

    public static GatewayException afterTrailer(int line) {
        return new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, "the file goes on after its trailer."));
    }

    public <P> void read(TotalsRow<P> row, Function<P, Cell> cells, int line) {
        row.messageId().map(cells).ifPresent(cell -> messageId(cell, line));
        row.count().map(cells).ifPresent(cell -> count(cell, line));
        row.sum().map(cells).ifPresent(cell -> sum(cell, line));
    }

    public void messageId(Cell cell, int line) {
        if (cell.kind() == Cell.Kind.UNREADABLE) {
            throw fault(line, ErrorCode.FILE_001, "the message id " + cell.text());
        }
        if (!messageId.isEmpty() && !messageId.equals(cell.text())) {
            throw differs(line, ErrorCode.FILE_001, "message id", cell.text(), messageId);
        }
        messageId = cell.text();
        sink.identify(messageName, messageId);
    }

    public void count(Cell cell, int line) {
        if (!cell.text().matches("\\d{1,18}(\\.0+)?")) {
            throw fault(
                    line, ErrorCode.FILE_006, "the count " + Problem.quote(cell.text()) + " is not a whole number.");
        }
        long stated = new BigDecimal(cell.text()).longValueExact();
        if (count != null && count != stated) {
            throw differs(line, ErrorCode.FILE_006, "count", cell.text(), count.toString());
        }
        count = stated;
        sink.declareFile(new DeclaredTotals(count, sum, line));
    }

    public void sum(Cell cell, int line) {
        sum(amount(cell, line), line);
    }

    public void sum(BigDecimal stated, int line) {
        if (sum != null && sum.compareTo(stated) != 0) {
            throw differs(line, ErrorCode.FILE_007, "control sum", stated.toPlainString(), sum.toPlainString());
        }
        sum = stated;
        sink.declareFile(new DeclaredTotals(count, sum, line));
    }

    public BigDecimal amount(Cell cell, int line) {
        Verdict verdict = new Verdict();
        BigDecimal amount = amounts.read(cell, currency, verdict);
        if (verdict.isRefused()) {
            throw fault(line, ErrorCode.FILE_007, "the control sum cannot be read: " + verdict.complaint());
        }
        return amount;
    }

    private static GatewayException differs(int line, ErrorCode code, String what, String now, String before) {
        return fault(
                line,
                code,
                "the " + what + " is " + Problem.quote(now) + " here, but " + Problem.quote(before) + " above.");
    }

    private static GatewayException fault(int line, ErrorCode code, String sentence) {
        return new GatewayException(Problem.atLine(line, code, sentence));
    }
}
