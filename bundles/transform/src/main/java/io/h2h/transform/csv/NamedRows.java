package io.h2h.transform.csv;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.transform.Limits;
import io.h2h.transform.PieceLimit;
import io.h2h.transform.records.EmptyRows;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.spec.Records;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** CSV rows as records for a transform, with their cells by heading, or as c1, c2... in a file with no headings. */
public final class NamedRows {
    public static final String TITLE_ROWS = "titleRows";
    public static final List<String> KEYS = List.of(TITLE_ROWS, "headings", "separator");

    private static final String SEPARATORS = ",;\t|";
    private static final CharMatcher BETWEEN_WORDS =
            CharMatcher.forPredicate(Character::isLetterOrDigit).negate();

    private final Records records;
    private final int titleRows;
    private final boolean hasHeadings;
    private final List<List<String>> titles = new ArrayList<>();
    private final List<String> headings = new ArrayList<>();

    private NamedRows(Settings settings, Records records) {
        this.records = records;
        this.titleRows = titleRows(settings);
        this.hasHeadings = settings.flag("headings", true);
    }

    public static void check(Settings settings) {
        titleRows(settings);
        settings.flag("headings", true);
        statedSeparators(settings);
    }

    public static int titleRows(Settings settings) {
        return (int) settings.number(TITLE_ROWS, 0, 0, Limits.MAX_TITLE_ROWS);
    }

    public static void read(InputStream content, Settings settings, Records records) throws IOException {
        RecordSettings decoding = RecordSettings.of(settings);
        PieceLimit input = new PieceLimit(content, "A row");
        NamedRows reader = new NamedRows(settings, records);
        EmptyRows gaps = new EmptyRows();
        int line = 1;
        try {
            PushbackReader text = new PushbackReader(decoding.decode(input), CsvFormat.HEAD_CHARS);
            String head = CsvFormat.readHead(text);
            text.unread(head.toCharArray());
            Iterator<CsvRecord> rows = Rows.of(text, reader.separator(head, statedSeparators(settings)))
                    .iterator();
            for (CsvRecord row = CsvFormat.next(rows, line); row != null; row = CsvFormat.next(rows, line)) {
                line = (int) Math.min(Integer.MAX_VALUE, row.getStartingLineNumber());
                input.pieceEnded();
                if (isEmpty(row.getFields()) || (line == 1 && isSeparatorHint(head))) {
                    gaps.empty();
                } else {
                    gaps.filled();
                    reader.take(row.getFields(), line);
                }
            }
        } catch (CharacterCodingException e) {
            input.rethrowSourceFailure();
            throw decoding.wrongEncoding(line);
        }
    }

    private static String statedSeparators(Settings settings) {
        String stated = settings.text("separator", SEPARATORS);
        if (settings.has("separator") && !stated.matches("[^\"#\\p{Alnum}\r\n]")) {
            throw new InvalidSetting("separator", "must be one character, such as \";\" or \"\\t\"");
        }
        return stated;
    }

    /** The one that cuts the first row below the titles into the most cells. */
    private char separator(String head, String candidates) {
        String row = head.lines()
                .skip(isSeparatorHint(head) ? 1 : 0)
                .filter(line -> !BETWEEN_WORDS.matchesAllOf(line))
                .skip(titleRows)
                .findFirst()
                .orElse("");
        char best = candidates.charAt(0);
        int most = 1;
        boolean tied = false;
        for (int i = 0; i < candidates.length(); i++) {
            char candidate = candidates.charAt(i);
            int cells = HeaderSearch.firstRow(row, candidate).map(List::size).orElse(0);
            tied = cells > most ? false : tied || (cells == most && most > 1);
            best = cells > most ? candidate : best;
            most = Math.max(most, cells);
        }
        if (tied) {
            throw new GatewayException(
                    ErrorCode.FILE_001, "The file's separator cannot be told; the profile's 'separator' must name it.");
        }
        return best;
    }

    private static boolean isSeparatorHint(String head) {
        return HeaderSearch.STATED_SEPARATOR.matcher(head).lookingAt();
    }

    private static boolean isEmpty(List<String> cells) {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private void take(List<String> cells, int line) {
        if (titles.size() < titleRows) {
            titles.add(cells);
            records.header(Map.of(
                    "rows",
                    titles.stream().map(title -> named(title, List.of(), line)).toList()));
        } else if (hasHeadings && headings.isEmpty()) {
            for (String cell : cells) {
                String name = BETWEEN_WORDS.trimAndCollapseFrom(cell, '_').toLowerCase(Locale.ROOT);
                if (!name.isEmpty() && headings.contains(name)) {
                    throw fault(line, "the heading " + Problem.quote(cell) + " is there twice.");
                }
                headings.add(name);
            }
        } else {
            records.record(named(cells, headings, line), line);
        }
    }

    private static Map<String, String> named(List<String> cells, List<String> names, int line) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < cells.size(); i++) {
            String name = names.isEmpty() ? "c" + (i + 1) : i < names.size() ? names.get(i) : "";
            if (!name.isEmpty()) {
                fields.put(name, cells.get(i));
            } else if (!cells.get(i).isEmpty()) {
                throw fault(
                        line,
                        "cell " + (i + 1) + ", " + Problem.quote(cells.get(i))
                                + ", has no heading. Does a value hold the separator without quotes?");
            }
        }
        return fields;
    }

    private static GatewayException fault(int line, String sentence) {
        return new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, sentence));
    }
}
