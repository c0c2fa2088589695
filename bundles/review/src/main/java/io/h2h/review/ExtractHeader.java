package io.h2h.review;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The header row of an extract, however a spreadsheet saved it.
 *
 * @param linesAbove such as a title
 */
record ExtractHeader(int linesAbove, char separator) {
    private static final int HEAD_CHARS = 32 << 10;
    private static final List<String> NEEDED = List.of("payment_id", "reference", "amount");

    /** Leaves the text where it was. */
    static ExtractHeader find(Reader text) throws IOException {
        char[] head = new char[HEAD_CHARS];
        text.mark(HEAD_CHARS + 1);
        int length = Math.max(0, text.read(head));
        text.reset();
        List<String> lines = new String(head, 0, length).lines().toList();
        for (int line = 0; line < lines.size(); line++) {
            for (char separator : ",;\t|".toCharArray()) {
                if (names(Arrays.asList(lines.get(line).split(Pattern.quote(String.valueOf(separator)), -1)))
                        .containsAll(NEEDED)) {
                    return new ExtractHeader(line, separator);
                }
            }
        }
        throw new IllegalArgumentException(
                "A line near the top of the extract must name the columns payment_id, reference and amount.");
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
