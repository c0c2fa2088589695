package io.h2h.transform.xlsx;

import static java.util.stream.Collectors.joining;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.Limits;
import io.h2h.transform.PaddingLimit;
import io.h2h.transform.Verdict;
import io.h2h.transform.records.Cell;
import io.h2h.transform.records.Headings;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.Table;
import io.h2h.transform.xlsx.SheetRows.Row;
import io.h2h.transform.xlsx.Workbook.Sheet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the one sheet of payments in a workbook, and reads it. */
final class WorkbookReader {
    /** Rows that are formatted but empty take room too. */
    private static final long SPARE_SHEET_BYTES = 64L << 20;

    private final Parts parts;
    private final Workbook workbook;
    private final SharedTexts texts = new SharedTexts();
    private final Numbers numbers;
    private final Headings headings;
    private final PaddingLimit sink;
    private final StepContext context;

    WorkbookReader(Parts parts, Room room, PaymentSink sink, StepContext context) throws IOException {
        this.parts = parts;
        this.sink = new PaddingLimit(sink, SPARE_SHEET_BYTES);
        this.context = context;
        headings = RecordSettings.of(context.settings()).headings();
        workbook = new Workbook(parts);
        numbers = new Numbers(workbook.countsFrom1904());
        Optional<String> styles = workbook.partOfType("styles");
        if (styles.isPresent()) {
            parts.read(styles.get(), Numbers.MAX_PART_BYTES, numbers::loadStyles);
        }
        Optional<String> shared = workbook.partOfType("sharedStrings").filter(parts::has);
        if (shared.isPresent()) {
            parts.read(shared.get(), SharedTexts.MAX_PART_BYTES, xml -> texts.load(xml, room));
        }
    }

    void read() throws IOException {
        String stated = context.settings().text(XlsxFormat.SHEET, "").strip();
        Sheet sheet = stated.isEmpty() ? onlySheetWithHeader() : sheetNamed(stated);
        List<Sheet> others =
                workbook.sheets().stream().filter(other -> !other.equals(sheet)).toList();
        if (!others.isEmpty()) {
            context.note("Sheets that were not read: " + names(others));
        }
        parts.read(sheet.part(), sink::watch, xml -> readPayments(new SheetRows(xml, texts, numbers)));
    }

    private Sheet sheetNamed(String name) {
        return workbook.sheets().stream()
                .filter(sheet -> sheet.name().strip().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new GatewayException(
                        ErrorCode.FILE_001,
                        "The workbook has no sheet " + Problem.quote(name) + ", only " + names(workbook.sheets())
                                + "."));
    }

    private Sheet onlySheetWithHeader() throws IOException {
        List<Sheet> found = new ArrayList<>();
        for (Sheet sheet : workbook.sheets()) {
            if (!sheet.hidden()
                    && parts.read(
                            sheet.part(),
                            sink::watch,
                            xml -> !rowsToHeader(new SheetRows(xml, texts, numbers))
                                    .isEmpty())) {
                found.add(sheet);
            }
        }
        if (found.size() > 1) {
            throw new GatewayException(
                    ErrorCode.FILE_001,
                    "The sheets " + names(found)
                            + " all hold payments; keep one, or have the profile's 'sheet' say which.");
        }
        return found.stream().findFirst().orElseThrow(this::noHeader);
    }

    /** One for each row up to the header, which is the last. Empty if there is no header. */
    private List<List<Cell>> rowsToHeader(SheetRows rows) throws IOException {
        List<List<Cell>> top = new ArrayList<>();
        for (Row row = rows.next(); row != null && row.number() <= Limits.MAX_TITLE_ROWS; row = rows.next()) {
            while (top.size() < row.number() - 1) {
                top.add(List.of());
            }
            top.add(row.cells());
            if (headings.isHeader(row.cells())) {
                return top;
            }
        }
        return List.of();
    }

    private Table readPayments(SheetRows rows) throws IOException {
        List<List<Cell>> top = rowsToHeader(rows);
        if (top.isEmpty()) {
            throw noHeader();
        }
        int headerRow = top.size();
        Table table = new Table(
                XlsxFormat.MESSAGE_NAME, top.subList(0, headerRow - 1), top.get(headerRow - 1), sink, context);
        int lastFilledRow = headerRow;
        for (Row row = rows.next(); row != null; row = rows.next()) {
            Verdict verdict = new Verdict();
            if (row.hidden()) {
                verdict.refuse(
                        ErrorCode.VAL_013, "the row is hidden or filtered out; show it to have it paid, or delete it.");
            }
            table.readPlaced(row.cells(), row.number(), verdict);
            lastFilledRow = row.cells().isEmpty() ? lastFilledRow : row.number();
        }
        rows.refuseRowsMergedBetween(headerRow, lastFilledRow);
        table.end();
        return table;
    }

    private GatewayException noHeader() {
        return new GatewayException(
                ErrorCode.FILE_001,
                "No visible sheet has a header row with columns such as " + headings.examples() + " in its first "
                        + Limits.MAX_TITLE_ROWS + " rows. Other headings need the profile's 'columns'.");
    }

    private static String names(List<Sheet> sheets) {
        return sheets.stream().map(sheet -> Problem.quote(sheet.name())).collect(joining(", "));
    }
}
