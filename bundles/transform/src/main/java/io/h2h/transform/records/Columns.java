package io.h2h.transform.records;

import com.google.common.base.CharMatcher;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Which cell of one file's rows holds what. */
final class Columns {
    private static final int ABSENT = -1;

    private final List<Cell> header;
    private final int headerLine;
    private final List<Integer> directionHints = new ArrayList<>();
    private final Map<Field, Integer> places = new EnumMap<>(Field.class);
    private final List<String> unknownHeadings = new ArrayList<>();
    private final int width;

    Columns(List<Cell> header, int headerLine, Headings headings) {
        this.headerLine = headerLine;
        this.header = header;
        width = filledWidth(header);
        for (int place = 0; place < width; place++) {
            assign(place, headings);
        }
        for (Field column : Field.values()) {
            if (place(column) == ABSENT && (headings.isRequired(column) || mayBeMisnamed(column, headings))) {
                throw fault(
                        headerLine,
                        "the header has no column " + Problem.quote(headings.of(column))
                                + "; add it, or have the profile's 'columns' say where " + column.label() + " is.");
            }
        }
    }

    List<String> unknownHeadings() {
        return unknownHeadings;
    }

    int width() {
        return width;
    }

    /** The number of cells up to the last one that holds anything. */
    static int filledWidth(List<Cell> row) {
        int width = row.size();
        while (width > 0 && row.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    void refuseHintedDebit(List<Cell> row, Verdict verdict) {
        for (int place : directionHints) {
            Direction.refuseHintedDebit(header.get(place).text(), Cell.at(row, place), verdict);
        }
    }

    Cell cell(List<Cell> row, Field column) {
        int place = place(column);
        return place == ABSENT ? Cell.ABSENT : Cell.at(row, place);
    }

    /** Only the first cell of a row cannot have been moved by a stray or missing separator. */
    boolean isFirst(Field column) {
        return place(column) == 0;
    }

    /**
     * Whether each cell is surely under its heading. Empty cells too many or too few at the end are taken only where a
     * shift would show, since an unquoted {@code 10,50} before an empty last cell looks just like a trailing separator.
     */
    boolean fits(List<Cell> row) {
        int cells = row.size();
        if (cells == width) {
            return true;
        }
        if (cells < width) {
            return cells == width - 1 && place(Field.NARRATIVE) == cells && showsShift(cells - 1);
        }
        return filledWidth(row) <= width && (cells == header.size() || neverEmpty(width - 1) || showsShift(width - 2));
    }

    private boolean showsShift(int place) {
        return place == place(Field.VALUE_DATE) || place == place(Field.CURRENCY);
    }

    private boolean neverEmpty(int place) {
        return showsShift(place) || place == place(Field.AMOUNT) || place == place(Field.CREDIT_ACCOUNT);
    }

    private void assign(int place, Headings headings) {
        String heading = header.get(place).text();
        Field column = headings.columnOf(heading);
        if (column == null) {
            if (!heading.isEmpty()) {
                unknownHeadings.add(Problem.quote(heading));
            }
            if (headings.mayTellDirection(heading)) {
                directionHints.add(place);
            }
        } else if (place(column) == ABSENT) {
            places.put(column, place);
        } else {
            throw fault(headerLine, "the header has the column " + Problem.quote(heading) + " twice.");
        }
    }

    /** References that are silently left unread would blunt the duplicate check. */
    private boolean mayBeMisnamed(Field column, Headings headings) {
        return column == Field.REFERENCE
                && !unknownHeadings.isEmpty()
                && !headings.of(column).isEmpty();
    }

    /** Sorting a sheet can move its header down among the payments. */
    void refusePaymentAboveHeader(List<Cell> row, int line) {
        if (hasDigit(row, Field.AMOUNT) && hasDigit(row, Field.CREDIT_ACCOUNT)) {
            throw fault(line, "this looks like a payment, but stands above the header in line " + headerLine + ".");
        }
    }

    private boolean hasDigit(List<Cell> row, Field column) {
        return CharMatcher.inRange('0', '9').matchesAnyOf(cell(row, column).text());
    }

    private int place(Field column) {
        Integer place = places.get(column);
        return place == null ? ABSENT : place;
    }

    private static GatewayException fault(int line, String sentence) {
        return new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, sentence));
    }
}
