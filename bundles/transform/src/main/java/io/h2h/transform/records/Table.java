package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.Limits;
import io.h2h.transform.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file or a sheet: titles and header totals, the headings, payments, and a trailer. */
public final class Table {
    public static final List<String> KEYS = List.of("header", "trailer");

    private static final Set<String> SUM_LABELS = Set.of("total", "totals", "grandtotal", "sum", "summe", "gesamt");

    private final Columns columns;
    private final RecordReader reader;
    private final StatedTotals totals;
    private final PaymentSink sink;
    private final StepContext context;
    private final EmptyRows emptyRows = new EmptyRows();
    private final @Nullable TotalsRow<Integer> trailer;
    private @Nullable TotalsRow<Integer> awaitedHeader;
    private boolean trailerSeen;
    private BigDecimal sum = BigDecimal.ZERO;

    /** There is one row above for each line before the headings. */
    public Table(
            String messageName, List<List<Cell>> above, List<Cell> headings, PaymentSink sink, StepContext context) {
        RecordSettings settings = RecordSettings.of(context.settings());
        this.sink = sink;
        this.context = context;
        columns = new Columns(headings, above.size() + 1, settings.headings());
        reader = new RecordReader(settings);
        totals = new StatedTotals(messageName, settings, sink);
        trailer = totalsRow(context.settings(), "trailer").orElse(null);
        awaitedHeader = totalsRow(context.settings(), "header").orElse(null);
        for (int i = 0; i < above.size(); i++) {
            if (!takeHeader(above.get(i), i + 1)) {
                columns.refusePaymentAboveHeader(above.get(i), i + 1);
            }
        }
        if (awaitedHeader != null) {
            throw StatedTotals.missing(awaitedHeader);
        }
        if (!columns.unknownHeadings().isEmpty()) {
            context.note(messageName + " columns that were not read: " + String.join(", ", columns.unknownHeadings()));
        }
    }

    public static void check(Settings settings) {
        KEYS.forEach(name -> totalsRow(settings, name));
    }

    /** For delimited text, where a stray or missing separator moves cells. */
    public void read(List<Cell> row, int line) {
        if (!isPayment(row, line)) {
            return;
        }
        Verdict verdict = new Verdict();
        Payment payment = payment(row, line, verdict);
        boolean mayHaveShifted = verdict.isRefused() && row.size() < columns.width();
        if (columns.fits(row) && !mayHaveShifted) {
            handOver(row, payment, verdict);
        } else {
            rejectMisshapen(row, line);
        }
    }

    /** For a sheet, where each cell knows its column. The verdict holds what the sheet says against the row. */
    public void readPlaced(List<Cell> row, int line, Verdict verdict) {
        if (isPayment(row, line)) {
            handOver(row, payment(row, line, verdict), verdict);
        }
    }

    public void end() {
        if (trailer != null && !trailerSeen) {
            throw StatedTotals.missing(trailer);
        }
    }

    private boolean takeHeader(List<Cell> row, int line) {
        if (awaitedHeader == null || !startsWith(row, awaitedHeader)) {
            return false;
        }
        totals.read(awaitedHeader, place -> Cell.at(row, place), line);
        awaitedHeader = null;
        return true;
    }

    private boolean isPayment(List<Cell> row, int line) {
        if (Columns.filledWidth(row) == 0) {
            emptyRows.empty();
            return false;
        }
        emptyRows.filled();
        if (trailerSeen) {
            throw StatedTotals.afterTrailer(line);
        }
        if (trailer != null && startsWith(row, trailer)) {
            totals.read(trailer, place -> Cell.at(row, place), line);
            trailerSeen = true;
        }
        return !trailerSeen;
    }

    private Payment payment(List<Cell> row, int line, Verdict verdict) {
        columns.refuseHintedDebit(row, verdict);
        return reader.read(field -> columns.cell(row, field), line, verdict);
    }

    private void handOver(List<Cell> row, Payment payment, Verdict verdict) {
        if (verdict.isRefused() && isSumOfRowsAbove(row, payment)) {
            context.note("Line " + payment.line() + " is the total of the rows above it, and no payment.");
        } else {
            sum = sum.add(payment.amount());
            verdict.handOver(payment, sink);
        }
    }

    private boolean isSumOfRowsAbove(List<Cell> row, Payment payment) {
        return columns.cell(row, Field.VALUE_DATE).isEmpty()
                && sum.signum() != 0
                && payment.amount().compareTo(sum) == 0
                && SUM_LABELS.contains(Headings.key(firstText(row)).replace(":", ""));
    }

    private void rejectMisshapen(List<Cell> row, int line) {
        sink.reject(
                RecordReader.unread(
                        line, columns.isFirst(Field.REFERENCE) ? row.get(0).text() : ""),
                Problem.atLine(
                        line,
                        ErrorCode.VAL_013,
                        "the row has " + row.size() + " cells and the header " + columns.width()
                                + "; a cell that holds the separator must be in double quotes."));
    }

    private static boolean startsWith(List<Cell> row, TotalsRow<Integer> kind) {
        return firstText(row).equalsIgnoreCase(kind.marker());
    }

    private static String firstText(List<Cell> row) {
        for (Cell cell : row) {
            if (!cell.isEmpty()) {
                return cell.text();
            }
        }
        return "";
    }

    private static Optional<TotalsRow<Integer>> totalsRow(Settings settings, String name) {
        return TotalsRow.of(
                settings,
                name,
                (key, text) -> (int) new Settings(Map.of(key, text)).number(key, 1, 1, Limits.MAX_CELLS) - 1);
    }
}
