package io.h2h.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.h2h.api.Problem;
import io.h2h.host.text.WrittenNumbers;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.Settlement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A CSV of the core's postings, read whole into a temporary table before any of it is believed. */
final class Extract {
    private static final int BATCH = 1000;
    private static final int MAX_ROW_CHARS = 16 << 10;
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,24}(\\.\\d{1,8})?");

    /** The currency is empty if the extract has none. */
    record Row(PaymentId id, String reference, BigDecimal amount, String currency) {}

    private final Transaction tx;
    private long rows;

    /** It lasts as long as the transaction. */
    Extract(Transaction tx, InputStream csv) throws IOException {
        this.tx = tx;
        tx.update(
                "CREATE TEMPORARY TABLE extract_row (file_id bigint, position integer, reference text, amount numeric, currency text) ON COMMIT DROP");
        try (Reader text = new BufferedReader(new InputStreamReader(csv, UTF_8.newDecoder()))) {
            ExtractHeader header = ExtractHeader.find(text);
            CsvReader<CsvRecord> reader = CsvReader.builder()
                    .fieldSeparator(header.separator())
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .allowUnclosedQuote(false)
                    .build(
                            CsvRecordHandler.of(
                                    limits -> limits.maxFieldSize(MAX_ROW_CHARS).maxRecordSize(MAX_ROW_CHARS)),
                            text);
            reader.skipLines(header.linesAbove());
            load(reader.iterator());
        } catch (CsvParseException | UncheckedIOException | CharacterCodingException e) {
            throw new IllegalArgumentException("The extract is not UTF-8 CSV: " + e.getMessage(), e);
        }
        tx.update("CREATE INDEX ON extract_row (file_id, position); ANALYZE extract_row");
    }

    long rows() {
        return rows;
    }

    /** The rows of the next payments, in order. A row that is repeated, as for a debit and its credit, comes once. */
    List<Row> after(PaymentId last) {
        return tx.list(
                """
                SELECT DISTINCT r.* FROM (
                    SELECT DISTINCT file_id, position FROM extract_row WHERE (file_id, position) > (?, ?) ORDER BY 1, 2 LIMIT ?) p,
                    LATERAL (SELECT DISTINCT * FROM extract_row WHERE file_id = p.file_id AND position = p.position LIMIT 10) r
                ORDER BY 1, 2, 3""",
                row -> new Row(
                        new PaymentId(row.getLong(1), row.getInt(2)),
                        row.getString(3),
                        row.getBigDecimal(4),
                        row.getString(5)),
                last.fileId(),
                last.position(),
                BATCH);
    }

    boolean has(PaymentId id) {
        return tx.first(
                        "SELECT FROM extract_row WHERE file_id = ? AND position = ? LIMIT 1",
                        row -> true,
                        id.fileId(),
                        id.position())
                .isPresent();
    }

    private void load(Iterator<CsvRecord> records) {
        List<String> header = ExtractHeader.names(records.next().getFields());
        List<Row> batch = new ArrayList<>();
        while (records.hasNext()) {
            CsvRecord record = records.next();
            if (!record.getFields().stream().allMatch(String::isBlank)) {
                batch.add(read(header, record));
            }
            if (batch.size() == BATCH || !records.hasNext()) {
                insert(batch);
                batch.clear();
            }
        }
    }

    /** A mangled id would pass for an absence, so none is skipped. */
    private static Row read(List<String> header, CsvRecord record) {
        if (record.getFieldCount() != header.size()) {
            throw bad(record, "the row", String.join(" ", record.getFields()), header.size() + " cells long");
        }
        String id = field(header, record, "payment_id");
        String reference = field(header, record, "reference");
        String amount = plain(field(header, record, "amount"));
        PaymentId payment =
                PaymentId.parse(id).orElseThrow(() -> bad(record, "payment_id", id, "a payment id of the gateway"));
        if (!Settlement.isReference(reference)) {
            throw bad(record, "reference", reference, "a core reference");
        }
        if (!AMOUNT.matcher(amount).matches()) {
            throw bad(record, "amount", amount, "a number such as 10.50");
        }
        return new Row(payment, reference, new BigDecimal(amount), field(header, record, "currency"));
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

    private static String field(List<String> header, CsvRecord record, String column) {
        return header.contains(column) ? record.getField(header.indexOf(column)).strip() : "";
    }

    private static IllegalArgumentException bad(CsvRecord record, String column, String value, String wanted) {
        return new IllegalArgumentException("Line " + record.getStartingLineNumber() + " of the extract: " + column
                + " " + Problem.quote(value) + " is not " + wanted + ". Nothing was changed.");
    }

    private void insert(List<Row> batch) {
        rows += tx.update(
                "INSERT INTO extract_row SELECT * FROM unnest(?::bigint[], ?::integer[], ?::text[], ?::numeric[], ?::text[])",
                batch.stream().mapToLong(row -> row.id().fileId()).toArray(),
                batch.stream().mapToInt(row -> row.id().position()).toArray(),
                batch.stream().map(Row::reference).toArray(String[]::new),
                batch.stream().map(row -> row.amount().toPlainString()).toArray(String[]::new),
                batch.stream().map(row -> Transaction.storable(row.currency())).toArray(String[]::new));
    }
}
