package io.h2h.host.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.h2h.api.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A row of a table that an operator loads. Faults are {@link IllegalArgumentException}s that name the line. */
public final class CsvRow {
    private static final int MAX_ROW_CHARS = 16 << 10;
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,24}(\\.\\d{1,8}0*)?");

    private final String what;
    private final List<String> header;
    private final List<String> cells;
    private final long line;

    private CsvRow(String what, List<String> header, List<String> cells, long line) {
        this.what = what;
        this.header = header;
        this.cells = cells;
        this.line = line;
    }

    /**
     * Reads UTF-8 CSV of any length, without its title and its empty rows, and closes it.
     *
     * @param what such as "extract", for messages
     * @param needed two columns or more, by which the header is known
     */
    public static void readAll(InputStream csv, String what, List<String> needed, Consumer<CsvRow> rows)
            throws IOException {
        try (Reader text = new BufferedReader(new InputStreamReader(csv, UTF_8.newDecoder()))) {
            CsvHeader found = CsvHeader.find(text, what, needed);
            CsvReader<CsvRecord> reader = CsvReader.builder()
                    .fieldSeparator(found.separator())
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .allowUnclosedQuote(false)
                    .build(
                            CsvRecordHandler.of(
                                    limits -> limits.maxFieldSize(MAX_ROW_CHARS).maxRecordSize(MAX_ROW_CHARS)),
                            text);
            reader.skipLines(found.linesAbove());
            Iterator<CsvRecord> records = reader.iterator();
            List<String> header = CsvHeader.names(records.next().getFields());
            while (records.hasNext()) {
                CsvRecord record = records.next();
                if (!record.getFields().stream().allMatch(String::isBlank)) {
                    CsvRow row = new CsvRow(what, header, record.getFields(), record.getStartingLineNumber());
                    if (row.cells.size() != header.size()) {
                        throw row.bad("the row", String.join(" ", row.cells), header.size() + " cells long");
                    }
                    rows.accept(row);
                }
            }
        } catch (CsvParseException | UncheckedIOException | CharacterCodingException e) {
            throw new IllegalArgumentException("The " + what + " is not UTF-8 CSV: " + e.getMessage(), e);
        }
    }

    /** Empty if there is no such column. */
    public String text(String column) {
        int index = header.indexOf(column);
        return index < 0 ? "" : cells.get(index).strip();
    }

    public BigDecimal amount(String column) {
        String amount = plain(text(column));
        if (!AMOUNT.matcher(amount).matches()) {
            throw bad(column, amount, "a number such as 10.50");
        }
        return new BigDecimal(amount);
    }

    public IllegalArgumentException bad(String column, String value, String wanted) {
        return fault(column + " " + Problem.quote(value) + " is not " + wanted + ".");
    }

    public IllegalArgumentException fault(String sentence) {
        return new IllegalArgumentException(
                "Line " + line + " of the " + what + ": " + sentence + " Nothing was changed.");
    }

    /** An amount that is not plain already is taken only if it has one meaning. */
    private static String plain(String amount) {
        if (AMOUNT.matcher(amount).matches()) {
            return amount;
        }
        List<String> meanings = Stream.of('.', ',')
                .map(mark -> WrittenNumbers.withPointOnly(amount, mark))
                .filter(AMOUNT.asMatchPredicate())
                .distinct()
                .toList();
        return meanings.size() == 1 ? meanings.get(0) : amount;
    }
}
