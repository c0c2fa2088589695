package io.h2h.transform.csv;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.transform.Verdict;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Turns each row of one file into a payment, accepted or rejected. */
final class RowReader {
    private static final Party NOBODY = new Party("", "", "", "");
    private static final Pattern EXPONENT = Pattern.compile("\\d(?:[.,]\\d+)?[Ee]\\+\\d+");
    private static final Pattern NUMBER_FORMAT = Pattern.compile("\\d[.,]\\d+[Ee]\\d+|\\d+[.,]00?");

    private final Layout layout;
    private final CsvSettings settings;
    private final PaymentSink sink;

    RowReader(Layout layout, CsvSettings settings, PaymentSink sink) {
        this.layout = layout;
        this.settings = settings;
        this.sink = sink;
    }

    void read(CsvRecord row, int line) {
        if (Rows.filledWidth(row) == 0) {
            return;
        }
        Verdict verdict = new Verdict();
        Payment payment = payment(row, line, verdict);
        boolean mayHaveShifted = verdict.isRefused() && row.getFieldCount() < layout.width();
        if (layout.fits(row) && !mayHaveShifted) {
            verdict.handOver(payment, sink);
        } else {
            rejectMisshapen(row, line);
        }
    }

    private Payment payment(CsvRecord row, int line, Verdict verdict) {
        String reference = identifier(row, Column.REFERENCE, ErrorCode.VAL_013, verdict);
        String debitAccount = identifier(row, Column.DEBIT_ACCOUNT, ErrorCode.VAL_003, verdict);
        Party debtor = new Party(
                layout.cell(row, Column.DEBTOR_NAME),
                debitAccount.isEmpty() ? settings.debitAccount : debitAccount,
                "",
                layout.cell(row, Column.DEBTOR_ADDRESS));
        Party creditor = new Party(
                layout.cell(row, Column.BENEFICIARY_NAME),
                identifier(row, Column.CREDIT_ACCOUNT, ErrorCode.VAL_002, verdict),
                identifier(row, Column.CREDIT_BANK, ErrorCode.VAL_012, verdict),
                layout.cell(row, Column.BENEFICIARY_ADDRESS));
        String currency = layout.cell(row, Column.CURRENCY).toUpperCase(Locale.ROOT);
        return new Payment(
                line,
                "",
                "",
                reference,
                debtor,
                creditor,
                settings.amounts.read(layout.cell(row, Column.AMOUNT), currency, verdict),
                currency,
                settings.dates.read(layout.cell(row, Column.VALUE_DATE), verdict),
                layout.cell(row, Column.NARRATIVE),
                Map.of());
    }

    private void rejectMisshapen(CsvRecord row, int line) {
        Problem reason = Problem.atLine(
                line,
                ErrorCode.VAL_013,
                "the row has " + row.getFieldCount() + " cells and the header " + layout.width()
                        + "; a cell that holds the separator must be in double quotes.");
        String reference = layout.isFirst(Column.REFERENCE) ? row.getField(0) : "";
        sink.reject(
                new Payment(
                        line, "", "", reference, NOBODY, NOBODY, BigDecimal.ZERO, "", Payment.NO_DATE, "", Map.of()),
                reason);
    }

    private String identifier(CsvRecord row, Column column, ErrorCode code, Verdict verdict) {
        String text = layout.cell(row, column);
        if (isSpreadsheetNumber(text, column)) {
            verdict.refuse(
                    code,
                    column.label() + " " + Problem.quote(text) + " was turned into a number by a spreadsheet;"
                            + " format the column as text and enter it again.");
        }
        return text;
    }

    /** A reference may well be 2027.00; an account may not. */
    private static boolean isSpreadsheetNumber(String text, Column column) {
        if (text.isEmpty() || !Character.isDigit(text.charAt(0))) {
            return false;
        }
        if (text.indexOf('+') >= 0) {
            return EXPONENT.matcher(text).matches();
        }
        return column != Column.REFERENCE
                && (text.indexOf('.') >= 0 || text.indexOf(',') >= 0)
                && NUMBER_FORMAT.matcher(text).matches();
    }
}
