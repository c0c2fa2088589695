package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.host.text.WrittenNumbers;
import io.h2h.transform.PlainDecimal;
import io.h2h.transform.Verdict;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an amount with a decimal point and with a decimal comma, and takes it when that gives just one number. */
final class Amounts {
    private static final Pattern EXPONENT = Pattern.compile("[\\d.,]+[Ee][+-]?\\d+");
    private static final Map<String, String> SYMBOLS = Map.of("EUR", "€", "GBP", "£", "USD", "$", "NGN", "₦");

    private final boolean pointAllowed;
    private final boolean commaAllowed;
    private final int impliedDecimals;

    /** The separator is empty when the profile states none, and the implied decimals are negative. */
    Amounts(String decimalSeparator, int impliedDecimals) {
        this.impliedDecimals = impliedDecimals;
        pointAllowed = decimalSeparator.isEmpty() || decimalSeparator.equals(".");
        commaAllowed = decimalSeparator.isEmpty() || decimalSeparator.equals(",");
        if (!pointAllowed && !commaAllowed) {
            throw new InvalidSetting("decimalSeparator", "must be \".\" or \",\"");
        }
    }

    /** Zero after refusing the payment. */
    BigDecimal read(Cell cell, String currency, Verdict verdict) {
        String text = cell.text();
        if (text.isEmpty()) {
            verdict.refuse(ErrorCode.VAL_001, "amount is empty.");
            return BigDecimal.ZERO;
        }
        if (cell.kind() == Cell.Kind.UNREADABLE) {
            verdict.refuse(ErrorCode.VAL_004, "amount " + text);
            return BigDecimal.ZERO;
        }
        if (cell.kind() == Cell.Kind.DATE) {
            return refuse(text, "is a date.", verdict);
        }
        if (impliedDecimals >= 0) {
            BigDecimal units = text.indexOf('.') < 0 ? PlainDecimal.parse(text) : null;
            return units != null
                    ? units.movePointLeft(impliedDecimals)
                    : refuse(text, "must be digits only, since the profile has 'impliedDecimals'.", verdict);
        }
        if (cell.isNumber()) {
            return typed(cell, verdict);
        }
        String number = withoutCurrency(text, currency);
        BigDecimal withPoint = pointAllowed ? parse(number, '.') : null;
        BigDecimal withComma = commaAllowed ? parse(number, ',') : null;
        if (withPoint != null && withComma != null && withPoint.compareTo(withComma) != 0) {
            return refuse(
                    text,
                    "could be " + withPoint.max(withComma) + " or " + withPoint.min(withComma)
                            + "; the profile's 'decimalSeparator' must say which.",
                    verdict);
        }
        BigDecimal amount = withPoint != null ? withPoint : withComma;
        if (amount == null && EXPONENT.matcher(number).matches()) {
            return refuse(text, "is not a number in full: with an exponent, digits may have been lost.", verdict);
        }
        return amount != null
                ? amount
                : refuse(text, "is not a number such as " + (pointAllowed ? "1234.50." : "1234,50."), verdict);
    }

    /** Where the profile supplies the currency, a sheet's number format is all that can contradict it. */
    static void requireShownAs(String currency, Cell amount, Verdict verdict) {
        String shown = amount.shownCurrency();
        if (shown.isEmpty() || shown.equals(currency)) {
            return;
        }
        // Many currencies are dollars or pounds.
        boolean maybeItsSign =
                SYMBOLS.containsKey(currency) ? shown.equals(SYMBOLS.get(currency)) : "$£".contains(shown);
        if (!maybeItsSign && !currency.isEmpty()) {
            verdict.refuse(
                    ErrorCode.VAL_004,
                    "amount is formatted as " + shown + ", but would be paid in " + currency
                            + "; add a column 'currency'.");
        }
    }

    private static BigDecimal typed(Cell cell, Verdict verdict) {
        BigDecimal amount = PlainDecimal.parse(cell.text());
        if (amount == null) {
            return refuse(cell.text(), "is too long for an amount.", verdict);
        }
        if (cell.kind() == Cell.Kind.SHEET_NUMBER && amount.precision() - amount.scale() + 2 > Cell.SHEET_DIGITS) {
            return refuse(cell.text(), "is too large for a spreadsheet to keep its cents; enter it as text.", verdict);
        }
        return amount;
    }

    private static BigDecimal refuse(String text, String complaint, Verdict verdict) {
        verdict.refuse(ErrorCode.VAL_004, "amount " + Problem.quote(text) + " " + complaint);
        return BigDecimal.ZERO;
    }

    /** A cell formatted as money names its currency, which must be the row's. */
    private static String withoutCurrency(String text, String currency) {
        if ((Character.isDigit(text.charAt(0)) && Character.isDigit(text.charAt(text.length() - 1)))
                || currency.length() != 3) {
            return text;
        }
        String sign = text.contains(currency) ? currency : SYMBOLS.getOrDefault(currency, currency);
        if (text.startsWith(sign)) {
            return Cell.trim(text.substring(sign.length()));
        }
        return text.endsWith(sign) ? Cell.trim(text.substring(0, text.length() - sign.length())) : text;
    }

    private static @Nullable BigDecimal parse(String text, char decimalMark) {
        return PlainDecimal.parse(WrittenNumbers.withPointOnly(text, decimalMark));
    }
}
