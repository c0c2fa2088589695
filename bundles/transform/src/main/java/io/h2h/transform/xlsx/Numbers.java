package io.h2h.transform.xlsx;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.h2h.api.Problem;
import io.h2h.transform.records.Cell;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what a number cell means. Only its style tells a date from an amount. */
final class Numbers {
    static final long MAX_PART_BYTES = 16L << 20;

    /** The file holds a binary fraction such as 1234.5599999999999; the sheet shows and computes 15 digits of it. */
    private static final MathContext SHEET_PRECISION = new MathContext(Cell.SHEET_DIGITS, RoundingMode.HALF_EVEN);

    private static final Pattern NOT_PLACEHOLDERS = Pattern.compile("(?i)\"[^\"]*+\"|\\[[^\\]]*+]|[\\\\_*].|General");
    private static final Pattern NOT_SHOWN = Pattern.compile("\\[\\$|\\[[^\\]]*+]|[_*].|\\\\");
    private static final Pattern CURRENCY = Pattern.compile("[€£$₦]|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])");
    private static final Set<String> CURRENCY_CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toSet());
    private static final CharMatcher DATE_PLACEHOLDERS = CharMatcher.anyOf("dmyhsDMYHS");
    private static final int MAX_NUMBER_CHARS = 64;
    private static final int MAX_FORMAT_CHARS = 255;
    private static final int MAX_STYLES = 65_536;
    private static final int SECONDS_A_DAY = 86_400;
    /** Serial numbers before it are off by the leap day that 1900 did not have. */
    private static final BigDecimal FIRST_DAY = BigDecimal.valueOf(61);

    private static final BigDecimal LAST_DAY = BigDecimal.valueOf(2_950_000);

    private final LocalDate dayZero;
    private final List<Style> styles = new ArrayList<>();

    /** A format such as 0000000000 shows leading zeros, up to its width. */
    private record Style(boolean isDate, int zeroPaddedWidth, String currency) {
        static final Style PLAIN = new Style(false, 0, "");
        static final Style DATE = new Style(true, 0, "");

        static Style builtIn(int id) {
            return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58)
                    ? DATE
                    : PLAIN;
        }

        static Style custom(String code) {
            if (code.length() > MAX_FORMAT_CHARS) {
                return PLAIN;
            } else if (code.length() > 1 && CharMatcher.is('0').matchesAllOf(code)) {
                return new Style(false, code.length(), "");
            }
            return DATE_PLACEHOLDERS.matchesAnyOf(NOT_PLACEHOLDERS.matcher(code).replaceAll(""))
                    ? DATE
                    : new Style(false, 0, currencyIn(code));
        }

        private static String currencyIn(String code) {
            return CURRENCY.matcher(NOT_SHOWN.matcher(code).replaceAll(""))
                    .results()
                    .map(MatchResult::group)
                    .filter(found -> found.length() == 1 || CURRENCY_CODES.contains(found))
                    .findFirst()
                    .orElse("");
        }
    }

    Numbers(boolean countsFrom1904) {
        dayZero = countsFrom1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
    }

    Numbers loadStyles(XmlCursor xml) throws IOException {
        Map<Integer, Style> custom = new HashMap<>();
        String section = "";
        while (xml.nextAnywhere()) {
            xml.startRecord();
            if (xml.depth() == 2) {
                section = xml.name();
            } else if (section.equals("numFmts") && xml.name().equals("numFmt")) {
                custom.put(formatId(xml), Style.custom(xml.attribute("formatCode")));
            } else if (section.equals("cellXfs") && xml.name().equals("xf")) {
                styles.add(custom.getOrDefault(formatId(xml), Style.builtIn(formatId(xml))));
            }
            if (custom.size() > MAX_STYLES || styles.size() > MAX_STYLES) {
                throw Parts.damaged("it has more styles than a spreadsheet can");
            }
        }
        return this;
    }

    Cell read(String stored, int styleIndex) {
        BigDecimal value;
        try {
            if (stored.length() > MAX_NUMBER_CHARS) {
                return notANumber(stored);
            }
            value = new BigDecimal(stored).round(SHEET_PRECISION).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException e) {
            return notANumber(stored);
        }
        Style style = styleIndex < styles.size() ? styles.get(styleIndex) : Style.PLAIN;
        if (style.isDate()) {
            return date(value);
        }
        Cell number = Cell.number(Cell.Kind.SHEET_NUMBER, value);
        boolean padded = number.text().length() <= Math.min(style.zeroPaddedWidth(), Cell.SHEET_DIGITS)
                && CharMatcher.inRange('0', '9').matchesAllOf(number.text());
        return padded
                ? Cell.text(Strings.padStart(number.text(), style.zeroPaddedWidth(), '0'))
                : new Cell(number.kind(), number.text(), style.currency());
    }

    /** Strict workbooks write dates out. */
    static Cell isoDate(String stored) {
        try {
            String local = stored.endsWith("Z") ? stored.substring(0, stored.length() - 1) : stored;
            return cellOf(
                    local.contains("T")
                            ? LocalDateTime.parse(local)
                            : LocalDate.parse(local).atStartOfDay());
        } catch (DateTimeParseException e) {
            return Cell.unreadable(Problem.quote(stored) + " is not a date.");
        }
    }

    private Cell date(BigDecimal days) {
        if (days.compareTo(FIRST_DAY) < 0 || days.compareTo(LAST_DAY) > 0) {
            return Cell.unreadable(
                    "is formatted as a date or a time, but holds " + Problem.quote(days.toString()) + ".");
        }
        long seconds = days.multiply(BigDecimal.valueOf(SECONDS_A_DAY))
                .setScale(0, RoundingMode.HALF_UP)
                .longValueExact();
        return cellOf(dayZero.atStartOfDay().plusSeconds(seconds));
    }

    private static Cell cellOf(LocalDateTime time) {
        if (time.getYear() < 1900 || time.getYear() > 9999) {
            return Cell.unreadable("is a date in the year " + time.getYear() + ".");
        }
        return new Cell(
                Cell.Kind.DATE,
                time.toLocalTime().equals(LocalTime.MIDNIGHT)
                        ? time.toLocalDate().toString()
                        : time.toString());
    }

    private static Cell notANumber(String stored) {
        return Cell.unreadable("is a number cell, but holds " + Problem.quote(stored) + ".");
    }

    private static int formatId(XmlCursor xml) {
        String id = xml.attribute("numFmtId");
        return id.isEmpty() ? 0 : Parts.index(id);
    }
}
