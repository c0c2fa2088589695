package io.h2h.transform.csv;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Which cell of one file's rows holds what. */
final class Layout {
    private static final int ABSENT = -1;

    private final HeaderSearch.Header header;
    private final Map<Column, Integer> places = new EnumMap<>(Column.class);
    private final List<String> unknownHeadings = new ArrayList<>();
    private final int width;

    Layout(HeaderSearch.Header header, Headings headings) {
        this.header = header;
        width = Rows.filledWidth(header.row());
        for (int place = 0; place < width; place++) {
            assign(place, headings);
        }
        for (Column column : Column.values()) {
            if (place(column) == ABSENT && (headings.isRequired(column) || mayBeMisnamed(column, headings))) {
                throw fault(
                        header.line(),
                        "the header has no column " + Problem.quote(headings.of(column))
                                + "; add it, or have the profile's 'columns' say where " + column.label() + " is.");
            }
        }
        refusePaymentsAboveHeader();
    }

    List<String> unknownHeadings() {
        return unknownHeadings;
    }

    int width() {
        return width;
    }

    /** Empty for a column that the file or the row lacks. */
    String cell(CsvRecord row, Column column) {
        int place = place(column);
        return place == ABSENT || place >= row.getFieldCount() ? "" : row.getField(place);
    }

    /** Only the first cell of a row cannot have been moved by a stray or missing separator. */
    boolean isFirst(Column column) {
        return place(column) == 0;
    }

    /**
     * Whether each cell is surely under its heading. Empty cells too many or too few at the end are taken only where a
     * shift would show, since an unquoted {@code 10,50} before an empty last cell looks just like a trailing separator.
     */
    boolean fits(CsvRecord row) {
        int cells = row.getFieldCount();
        if (cells == width) {
            return true;
        }
        if (cells < width) {
            return cells == width - 1 && place(Column.NARRATIVE) == cells && showsShift(cells - 1);
        }
        return Rows.filledWidth(row) <= width
                && (cells == header.row().getFieldCount() || neverEmpty(width - 1) || showsShift(width - 2));
    }

    private boolean showsShift(int place) {
        return place == place(Column.VALUE_DATE) || place == place(Column.CURRENCY);
    }

    private boolean neverEmpty(int place) {
        return showsShift(place) || place == place(Column.AMOUNT) || place == place(Column.CREDIT_ACCOUNT);
    }

    private void assign(int place, Headings headings) {
        String heading = header.row().getField(place);
        Column column = headings.columnOf(heading);
        if (column == null) {
            if (!heading.isEmpty()) {
                unknownHeadings.add(Problem.quote(heading));
            }
        } else if (place(column) == ABSENT) {
            places.put(column, place);
        } else {
            throw fault(header.line(), "the header has the column " + Problem.quote(heading) + " twice.");
        }
    }

    /** References that are silently left unread would blunt the duplicate check. */
    private boolean mayBeMisnamed(Column column, Headings headings) {
        return column == Column.REFERENCE
                && !unknownHeadings.isEmpty()
                && !headings.of(column).isEmpty();
    }

    /** Sorting a sheet can move its header down among the payments. */
    private void refusePaymentsAboveHeader() {
        for (int i = 0; i < header.linesAbove().size(); i++) {
            if (HeaderSearch.firstRow(header.linesAbove().get(i), header.separator())
                    .filter(row -> hasDigit(row, Column.AMOUNT) && hasDigit(row, Column.CREDIT_ACCOUNT))
                    .isPresent()) {
                throw fault(
                        i + 1, "this looks like a payment, but stands above the header in line " + header.line() + ".");
            }
        }
    }

    private boolean hasDigit(CsvRecord row, Column column) {
        return CharMatcher.inRange('0', '9').matchesAnyOf(cell(row, column));
    }

    private int place(Column column) {
        return places.getOrDefault(column, ABSENT);
    }

    private static GatewayException fault(int line, String sentence) {
        return new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, sentence));
    }
}
