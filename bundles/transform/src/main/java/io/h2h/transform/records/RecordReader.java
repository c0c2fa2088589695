package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.transform.Verdict;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Turns each record of one file into a payment. What cannot be read for sure goes into the verdict. */
public final class RecordReader {
    private static final Party NOBODY = new Party("", "", "", "");
    private static final Pattern EXPONENT = Pattern.compile("\\d(?:[.,]\\d+)?[Ee]\\+\\d+");
    private static final Pattern NUMBER_FORMAT = Pattern.compile("\\d[.,]\\d+[Ee]\\d+|\\d+[.,]00?");

    private final RecordSettings settings;

    public RecordReader(RecordSettings settings) {
        this.settings = settings;
    }

    /** Stands for a record whose fields may have moved, so that none of them is believed. */
    public static Payment unread(int line, String reference) {
        return new Payment(line, "", "", reference, NOBODY, NOBODY, BigDecimal.ZERO, "", Payment.NO_DATE, "", Map.of());
    }

    public Payment read(Function<Field, Cell> record, int line, Verdict verdict) {
        Function<Field, Cell> cells = field -> readable(record.apply(field), field, verdict);
        settings.direction.requireCredit(cells.apply(Field.DEBIT_CREDIT), verdict);
        String reference = identifier(cells, Field.REFERENCE, ErrorCode.VAL_013, verdict);
        String debitAccount = identifier(cells, Field.DEBIT_ACCOUNT, ErrorCode.VAL_003, verdict);
        Party debtor = new Party(
                cells.apply(Field.DEBTOR_NAME).text(),
                debitAccount.isEmpty() ? settings.debitAccount : debitAccount,
                "",
                cells.apply(Field.DEBTOR_ADDRESS).text());
        Party creditor = new Party(
                cells.apply(Field.BENEFICIARY_NAME).text(),
                identifier(cells, Field.CREDIT_ACCOUNT, ErrorCode.VAL_002, verdict),
                identifier(cells, Field.CREDIT_BANK, ErrorCode.VAL_012, verdict),
                cells.apply(Field.BENEFICIARY_ADDRESS).text());
        Cell stated = cells.apply(Field.CURRENCY);
        String currency = stated.isEmpty() ? settings.currency : stated.text().toUpperCase(Locale.ROOT);
        Cell amount = cells.apply(Field.AMOUNT);
        if (stated.isEmpty()) {
            Amounts.requireShownAs(currency, amount, verdict);
        }
        return new Payment(
                line,
                "",
                "",
                reference,
                debtor,
                creditor,
                settings.amounts.read(amount, currency, verdict),
                currency,
                settings.dates.read(cells.apply(Field.VALUE_DATE), verdict),
                cells.apply(Field.NARRATIVE).text(),
                Map.of());
    }

    private static Cell readable(Cell cell, Field field, Verdict verdict) {
        if (cell.kind() != Cell.Kind.UNREADABLE) {
            return cell;
        }
        verdict.refuse(ErrorCode.VAL_013, field.label() + " " + cell.text());
        return Cell.EMPTY;
    }

    private String identifier(Function<Field, Cell> cells, Field field, ErrorCode code, Verdict verdict) {
        Cell cell = cells.apply(field);
        if (isMangled(cell, field)) {
            verdict.refuse(
                    code,
                    field.label() + " " + Problem.quote(cell.text()) + " was turned into a "
                            + (cell.kind() == Cell.Kind.DATE ? "date" : "number")
                            + " by a spreadsheet; format the column as text and enter it again.");
        }
        return cell.text();
    }

    private boolean isMangled(Cell cell, Field field) {
        if (cell.kind() == Cell.Kind.SHEET_NUMBER
                && (cell.text().length() > Cell.SHEET_DIGITS
                        || !(field == Field.REFERENCE || settings.numericAccounts))) {
            return true;
        }
        return cell.kind() == Cell.Kind.DATE
                || cell.kind() == Cell.Kind.ROUNDED_NUMBER
                || isSpreadsheetNumber(cell.text(), field);
    }

    /** A reference may well be 2027.00; an account may not. */
    private static boolean isSpreadsheetNumber(String text, Field field) {
        if (text.isEmpty() || !Character.isDigit(text.charAt(0))) {
            return false;
        }
        if (text.indexOf('+') >= 0) {
            return EXPONENT.matcher(text).matches();
        }
        return field != Field.REFERENCE
                && (text.indexOf('.') >= 0 || text.indexOf(',') >= 0)
                && NUMBER_FORMAT.matcher(text).matches();
    }
}
