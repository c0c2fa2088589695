package io.h2h.acknack;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.h2h.host.mapping.XmlElement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row is a list, an object's values or an element's children. A list of such rows is several. */
record CsvLayout(char separator) implements Layout {
    @Override
    public Body start(@Nullable Object header, Writer out) throws IOException {
        // The report has one buffer, which its writer flushes.
        CsvWriter csv =
                CsvWriter.builder().fieldSeparator(separator).bufferSize(0).build(out);
        return Layout.inSequence(header, value -> {
            boolean several = value instanceof List<?> rows && !rows.isEmpty() && isRow(rows.get(0));
            try {
                for (Object row : several ? Layout.listOf(value) : List.of(value)) {
                    csv.writeRecord(cellsOf(row));
                }
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        });
    }

    private static boolean isRow(@Nullable Object value) {
        return value instanceof List || value instanceof Map || value instanceof XmlElement;
    }

    private static List<String> cellsOf(@Nullable Object row) {
        Collection<?> values;
        if (row instanceof XmlElement element) {
            values = element.content().stream()
                    .filter(XmlElement.class::isInstance)
                    .toList();
        } else if (row instanceof Map<?, ?> fields) {
            values = fields.values();
        } else if (row instanceof List<?> items) {
            values = items;
        } else {
            throw new Misfit("a single value, but a row is a list of cells");
        }
        List<String> cells = new ArrayList<>(values.size());
        for (Object value : values) {
            cells.add(value instanceof BigDecimal ? Layout.textOf(value) : CsvFormat.cell(Layout.textOf(value)));
        }
        return cells;
    }
}
