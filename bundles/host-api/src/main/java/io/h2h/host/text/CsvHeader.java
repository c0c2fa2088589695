package io.h2h.host.text;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The header row of a table, however a spreadsheet saved it.
 *
 * @param linesAbove such as a title
 */
record CsvHeader(int linesAbove, char separator) {
    private static final int HEAD_CHARS = 32 << 10;

    /** Leaves the text where it was. */
    static CsvHeader find(Reader text, String what, List<String> needed) throws IOException {
        char[] head = new char[HEAD_CHARS];
        text.mark(HEAD_CHARS + 1);
        int length = Math.max(0, text.read(head));
        text.reset();
        List<String> lines = new String(head, 0, length).lines().toList();
        for (int line = 0; line < lines.size(); line++) {
            for (char separator : ",;\t|".toCharArray()) {
                if (names(Arrays.asList(lines.get(line).split(Pattern.quote(String.valueOf(separator)), -1)))
                        .containsAll(needed)) {
                    return new CsvHeader(line, separator);
                }
            }
        }
        throw new IllegalArgumentException("A line near the top of the " + what + " must name the columns "
                + String.join(", ", needed.subList(0, needed.size() - 1)) + " and " + needed.get(needed.size() - 1)
                + ".");
    }

    static List<String> names(List<String> cells) {
        return cells.stream()
                .map(cell -> cell.replaceAll("[\uFEFF\"]", "")
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[ -]", "_"))
                .toList();
    }
}
