package io.h2h.transform.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import io.h2h.transform.Limits;
import io.h2h.transform.records.Cell;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** FastCSV, set to give every row as it is, with trimmed cells and within limits. */
final class Rows {
    private Rows() {}

    static CsvReader<CsvRecord> of(Reader text, char separator) {
        CsvRecordHandler handler = CsvRecordHandler.builder()
                .maxFields(Limits.MAX_CELLS)
                .maxFieldSize(Limits.MAX_CELL_CHARS)
                .maxRecordSize(Limits.MAX_ROW_CHARS)
                .fieldModifier(FieldModifier.modify(Cell::trim))
                .build();
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(Limits.MAX_ROW_CHARS)
                .build(handler, text);
    }

    static List<Cell> cells(CsvRecord row) {
        List<Cell> cells = new ArrayList<>(row.getFieldCount());
        for (int i = 0; i < row.getFieldCount(); i++) {
            cells.add(new Cell(Cell.Kind.TEXT, row.getField(i)));
        }
        return cells;
    }
}
