package io.h2h.transform.csv;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.Reader;

/** FastCSV, set to give every row as it is, with trimmed cells and within limits. */
final class Rows {
    static final int MAX_CELLS = 512;
    static final int MAX_CELL_CHARS = 4096;
    static final int MAX_ROW_CHARS = 16 * 1024;

    private static final CharMatcher PADDING = CharMatcher.whitespace();

    private Rows() {}

    static CsvReader<CsvRecord> of(Reader text, char separator) {
        CsvRecordHandler handler = CsvRecordHandler.builder()
                .maxFields(MAX_CELLS)
                .maxFieldSize(MAX_CELL_CHARS)
                .maxRecordSize(MAX_ROW_CHARS)
                .fieldModifier(FieldModifier.modify(Rows::trim))
                .build();
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .maxBufferSize(MAX_ROW_CHARS)
                .build(handler, text);
    }

    static String trim(String cell) {
        return PADDING.trimFrom(cell);
    }

    /** The number of cells up to the last one that holds anything. */
    static int filledWidth(CsvRecord row) {
        int width = row.getFieldCount();
        while (width > 0 && row.getField(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }
}
