package io.h2h.acknack;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Keeps text from being run as a formula by a spreadsheet. */
final class Cells {
    private static final CharMatcher CONTROL = CharMatcher.javaIsoControl();
    private static final String FORMULA_STARTS = "=+-@";
    /** In many countries a spreadsheet splits CSV at semicolons, so one starts a cell too. */
    private static final Pattern FORMULA = Pattern.compile("(^|;)(?=[\\h\"]*+[" + Pattern.quote(FORMULA_STARTS) + "])");

    private Cells() {}

    /** Control characters become spaces, and an apostrophe goes before what could start a formula. */
    static String inert(String text) {
        String line = CONTROL.replaceFrom(text, ' ');
        boolean plain = line.isEmpty() || (Character.isLetterOrDigit(line.charAt(0)) && line.indexOf(';') < 0);
        return plain ? line : FORMULA.matcher(line).replaceAll("$1'");
    }
}
