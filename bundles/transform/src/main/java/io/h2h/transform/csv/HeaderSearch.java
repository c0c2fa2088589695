package io.h2h.transform.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the header row below any title rows, and the separator as the one that makes it a header. */
final class HeaderSearch {
    static final int MAX_LINES = 100;

    private static final int MIN_KNOWN_HEADINGS = 3;
    private static final Pattern LINE = Pattern.compile("([^\r\n]*)(?:\r\n|\r|\n|\\z)");
    private static final Pattern STATED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"#\\p{Alnum}])");

    private HeaderSearch() {}

    /**
     * A header row and its place.
     *
     * @param offset of its first character
     * @param linesAbove every line before it
     */
    record Header(CsvRecord row, char separator, int offset, List<String> linesAbove) {
        int line() {
            return linesAbove.size() + 1;
        }
    }

    static Optional<Header> find(String head, Headings headings) {
        String separators = ",;\t|";
        List<String> above = new ArrayList<>();
        Matcher line = LINE.matcher(head).region(head.startsWith("\uFEFF") ? 1 : 0, head.length());
        while (above.size() < MAX_LINES && line.find()) {
            Matcher stated = STATED_SEPARATOR.matcher(line.group(1));
            if (stated.lookingAt()) {
                separators = stated.group(1);
            }
            for (int i = 0; i < separators.length(); i++) {
                char separator = separators.charAt(i);
                Optional<CsvRecord> row = firstRow(head.substring(line.start()), separator);
                if (row.isPresent() && knownHeadings(row.get(), headings) >= MIN_KNOWN_HEADINGS) {
                    return Optional.of(new Header(row.get(), separator, line.start(), above));
                }
            }
            above.add(line.group(1));
        }
        return Optional.empty();
    }

    /** Empty where the text is not CSV with this separator, as a title need not be. */
    static Optional<CsvRecord> firstRow(String text, char separator) {
        try {
            return Rows.of(new StringReader(text), separator).stream().findFirst();
        } catch (CsvParseException e) {
            return Optional.empty();
        }
    }

    private static long knownHeadings(CsvRecord row, Headings headings) {
        return row.getFields().stream()
                .map(headings::columnOf)
                .filter(Objects::nonNull)
                .count();
    }
}
