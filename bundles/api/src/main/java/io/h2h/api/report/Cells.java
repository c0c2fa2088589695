package io.h2h.api.report;

import java.util.regex.Pattern;

/** Keeps a partner's text in a CSV file from being run as a formula by a spreadsheet. */
public final class Cells {
    /** A spreadsheet may also start a cell at any of these. */
    private static final String CELL_BREAKS = ";\t\r\n";

    private static final Pattern FORMULA = Pattern.compile("(?:^|(?<=[" + CELL_BREAKS + "]))(?=[\\s\\h\"]*+[=+@-])");

    private Cells() {}

    /** Puts an apostrophe before whatever could start a formula. */
    public static String inert(String text) {
        boolean plain = text.isEmpty() || Character.isLetterOrDigit(text.charAt(0));
        for (int i = 0; plain && i < CELL_BREAKS.length(); i++) {
            plain = text.indexOf(CELL_BREAKS.charAt(i)) < 0;
        }
        return plain ? text : FORMULA.matcher(text).replaceAll("'");
    }
}
