package io.h2h.validation;

import java.util.regex.Pattern;

/** What a spreadsheet does to a number that it takes for a figure. Digits may be gone, so nothing is repaired. */
final class SpreadsheetDamage {
    private static final String ADVICE = "; format the column as text and enter it again";

    static final String FIGURE = "looks like a number that a spreadsheet has rewritten" + ADVICE;
    static final String LOST_ZEROS = "; a spreadsheet may have dropped leading zeros" + ADVICE;

    private static final Pattern REWRITTEN = Pattern.compile("\\d+([.,]\\d+E[+-]?\\d+|E[+-]\\d+|[.,]00?)");

    private SpreadsheetDamage() {}

    /** Such as {@code 1.23E+11} or {@code 123456789.0}. */
    static boolean looksLikeAFigure(String code) {
        boolean suspect =
                code.indexOf('.') >= 0 || code.indexOf(',') >= 0 || code.contains("E+") || code.contains("E-");
        return suspect && REWRITTEN.matcher(code).matches();
    }
}
