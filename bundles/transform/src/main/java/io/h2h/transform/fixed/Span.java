package io.h2h.transform.fixed;

import io.h2h.api.InvalidSetting;
import io.h2h.transform.Limits;
import io.h2h.transform.records.Cell;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Character positions in a line, counted from 1, with both ends included. */
record Span(int first, int last) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,5})(?:\\s*-\\s*(\\d{1,5}))?");

    static Span parse(String key, String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (parts.matches()) {
            int first = Integer.parseInt(parts.group(1));
            int last = parts.group(2) == null ? first : Integer.parseInt(parts.group(2));
            if (first >= 1 && first <= last && last <= Limits.MAX_ROW_CHARS) {
                return new Span(first, last);
            }
        }
        throw new InvalidSetting(key, "must be the first and the last position, counted from 1, such as 17-50");
    }

    boolean overlaps(Span other) {
        return first <= other.last && other.first <= last;
    }

    /** The line's length is in code points, as positions are. */
    Cell of(String line, int length) {
        int from = Math.min(first - 1, length);
        int to = Math.min(last, length);
        return Cell.text(
                length == line.length()
                        ? line.substring(from, to)
                        : line.substring(line.offsetByCodePoints(0, from), line.offsetByCodePoints(0, to)));
    }
}
