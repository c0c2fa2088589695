package io.h2h.transform.xlsx;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.Limits;
import io.h2h.transform.records.Cell;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one sheet. */
final class SheetRows {
    private static final int MAX_COLUMN_LETTERS = 3;
    private static final Pattern RANGE = Pattern.compile("[A-Z]{1,3}(\\d{1,9}):[A-Z]{1,3}(\\d{1,9})");

    private final XmlCursor xml;
    private final SharedTexts texts;
    private final Numbers numbers;
    private boolean inData;
    private int lastRow;

    /** Its cells end with the last one that holds anything. */
    record Row(int number, List<Cell> cells, boolean hidden) {}

    SheetRows(XmlCursor xml, SharedTexts texts, Numbers numbers) throws IOException {
        this.xml = xml;
        this.texts = texts;
        this.numbers = numbers;
        while (!inData && xml.nextAnywhere()) {
            inData = xml.name().equals("sheetData") && xml.depth() == 2;
        }
    }

    /** Null after the last. */
    @Nullable
    Row next() throws IOException {
        inData = inData && xml.nextWithin(2);
        if (!inData) {
            return null;
        }
        xml.startRecord();
        String stated = xml.attribute("r");
        int number = stated.isEmpty() ? lastRow + 1 : Parts.index(stated);
        if (!xml.name().equals("row") || number <= lastRow) {
            throw Parts.damaged("the rows after row " + lastRow + " are out of order");
        }
        lastRow = number;
        String height = xml.attribute("ht");
        boolean hidden = Parts.isTrue(xml.attribute("hidden")) || height.equals("0");
        return new Row(number, cells(), hidden);
    }

    /** Reads the rest. A merged cell shows its value in every row, but only the first row has it. */
    void refuseRowsMergedBetween(int headerRow, int lastFilledRow) throws IOException {
        while (xml.nextAnywhere()) {
            xml.startRecord();
            if (xml.name().equals("row")) {
                throw Parts.damaged("a row stands outside its sheet's data");
            }
            Matcher range = RANGE.matcher(xml.name().equals("mergeCell") ? xml.attribute("ref") : "");
            if (range.matches()) {
                int first = Integer.parseInt(range.group(1));
                if (first > headerRow && first < Math.min(lastFilledRow, Integer.parseInt(range.group(2)))) {
                    throw new GatewayException(Problem.atLine(
                            first,
                            ErrorCode.FILE_001,
                            "the cells " + range.group() + " are merged; give each payment its own."));
                }
            }
        }
    }

    private List<Cell> cells() throws IOException {
        List<Cell> cells = new ArrayList<>();
        int chars = 0;
        int column = -1;
        while (xml.nextWithin(3)) {
            if (!xml.name().equals("c")) {
                xml.skip();
                continue;
            }
            xml.startRecord();
            column = columnAfter(column, xml.attribute("r"));
            Cell cell = cell();
            if (!cell.isEmpty()) {
                chars += cell.text().length();
                requireRoom(column, cell, chars);
                while (cells.size() < column) {
                    cells.add(Cell.EMPTY);
                }
                cells.add(cell);
            }
        }
        return cells;
    }

    private void requireRoom(int column, Cell cell, int rowChars) {
        if (column >= Limits.MAX_CELLS
                || cell.text().length() > Limits.MAX_CELL_CHARS
                || rowChars > Limits.MAX_ROW_CHARS) {
            throw new GatewayException(
                    Problem.atLine(lastRow, ErrorCode.FILE_005, "the row has " + Limits.TOO_MUCH_FOR_A_ROW + "."));
        }
    }

    private int columnAfter(int before, String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(reference.length(), MAX_COLUMN_LETTERS) && reference.charAt(i) >= 'A'; i++) {
            column = column * 26 + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
        }
        if (!reference.isEmpty() && column - 1 <= before) {
            throw Parts.damaged("the cell " + Problem.quote(reference) + " is out of order");
        }
        return reference.isEmpty() ? before + 1 : column - 1;
    }

    private Cell cell() throws IOException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String value = null;
        boolean formula = false;
        while (xml.nextWithin(4)) {
            switch (xml.name()) {
                case "v" -> value = xml.text();
                case "is" -> value = SharedTexts.richText(xml);
                default -> {
                    formula |= xml.name().equals("f");
                    xml.skip();
                }
            }
        }
        if (value == null || value.isEmpty()) {
            return formula && (value == null || !type.equals("str"))
                    ? Cell.unreadable(
                            "is a formula that was never calculated; open the workbook in a spreadsheet and save it.")
                    : Cell.EMPTY;
        }
        return typed(type, value, style);
    }

    private Cell typed(String type, String value, String style) {
        return switch (type) {
            case "s" -> Cell.text(texts.get(Parts.index(value)));
            case "inlineStr" -> Cell.text(value);
            case "str" -> Cell.text(SharedTexts.unescape(value));
            case "b" -> Cell.text(Parts.isTrue(value) ? "TRUE" : "FALSE");
            case "d" -> Numbers.isoDate(value);
            case "e" -> Cell.unreadable("shows the error " + Problem.quote(value) + ".");
            case "", "n" -> numbers.read(value, style.isEmpty() ? 0 : Parts.index(style));
            default -> throw Parts.damaged("a cell in row " + lastRow + " has the type " + Problem.quote(type));
        };
    }
}
