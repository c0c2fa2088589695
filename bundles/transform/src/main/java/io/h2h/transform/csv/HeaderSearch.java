package io.h2h.transform.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.h2h.transform.Limits;
import io.h2h.transform.records.Cell;
import io.h2h.transform.records.Headings;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the header row below any title rows, and the separator as the one that makes it a header. */
final class HeaderSearch {
    private static final Pattern LINE = Pattern.compile("([^\r\n]*)(?:\r\n|\r|\n|\\z)");
    static final Pattern STATED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"#\\p{Alnum}])");

    private HeaderSearch() {}

    /**
     * A header row and its place.
     *
     * @param offset of its first character
     * @param linesAbove every line before it
     */
    record Header(List<Cell> row, char separator, int offset, List<String> linesAbove) {
        int line() {
            return linesAbove.size() + 1;
        }

        List<List<Cell>> rowsAbove() {
            return linesAbove.stream()
                    .map(line -> firstRow(line, separator).orElse(List.of()))
                    .toList();
        }
    }

    static Optional<Header> find(String head, Headings headings) {
        String separators = ",;\t|";
        List<String> above = new ArrayList<>();
        Matcher line = LINE.matcher(head).region(head.startsWith("\uFEFF") ? 1 : 0, head.length());
        while (above.size() < Limits.MAX_TITLE_ROWS && line.find()) {
            Matcher stated = STATED_SEPARATOR.matcher(line.group(1));
            if (stated.lookingAt()) {
                separators = stated.group(1);
            }
            for (int i = 0; i < separators.length(); i++) {
                char separator = separators.charAt(i);
                Optional<List<Cell>> row = firstRow(head.substring(line.start()), separator);
                if (row.isPresent() && headings.isHeader(row.get())) {
                    return Optional.of(new Header(row.get(), separator, line.start(), above));
                }
            }
            above.add(line.group(1));
        }
        return Optional.empty();
    }

    /** Empty where the text is not CSV with this separator, as a title need not be. */
    static Optional<List<Cell>> firstRow(String text, char separator) {
        try {
            return Rows.of(new StringReader(text), separator).stream()
                    .findFirst()
                    .map(Rows::cells);
        } catch (CsvParseException e) {
            return Optional.empty();
        }
    }
}
