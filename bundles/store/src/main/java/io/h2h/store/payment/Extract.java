package io.h2h.store.payment;

import io.h2h.host.text.CsvRow;
import io.h2h.store.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A CSV of the core's postings, read whole into a temporary table before any of it is believed. */
public final class Extract {
    private static final int BATCH = 1000;

    /** The currency is empty if the extract has none. */
    public record Row(PaymentId id, String reference, BigDecimal amount, String currency) {}

    /**
     * A row with the accounts that it names, each empty if it does not.
     *
     * @param account that of a debit or of a credit
     * @param times how often the extract has this very row
     */
    public record Entry(Row row, String debitAccount, String creditAccount, String account, long times) {}

    private final Transaction tx;
    private long rows;

    /** It lasts as long as the transaction. */
    public Extract(Transaction tx, InputStream csv) throws IOException {
        this.tx = tx;
        tx.update("""
                CREATE TEMPORARY TABLE extract_row (file_id bigint, position integer, reference text, amount numeric, currency text,
                    debit_account text, credit_account text, account text) ON COMMIT DROP""");
        List<Entry> batch = new ArrayList<>();
        CsvRow.readAll(csv, "extract", List.of("payment_id", "reference", "amount"), row -> {
            batch.add(read(row));
            if (batch.size() == BATCH) {
                insert(batch);
            }
        });
        insert(batch);
        tx.update("CREATE INDEX ON extract_row (file_id, position); ANALYZE extract_row");
    }

    public long rows() {
        return rows;
    }

    /** The rows of the next payments, in order. A row that is repeated, as for a debit and its credit, comes once. */
    public List<Row> after(PaymentId last) {
        return next(last, "'' a, '' b, '' c").stream().map(Entry::row).toList();
    }

    /** As {@link #after}, but rows that differ in their accounts stay apart. */
    public List<Entry> entriesAfter(PaymentId last) {
        return next(last, "debit_account, credit_account, account");
    }

    public boolean has(PaymentId id) {
        return !among(id, 1).isEmpty();
    }

    /** Which of a run of payments it has, counted from the first. */
    public BitSet among(PaymentId first, int count) {
        BitSet found = new BitSet();
        tx.list(
                        "SELECT DISTINCT position FROM extract_row WHERE file_id = ? AND position >= ? AND position < ?",
                        row -> row.getInt(1),
                        first.fileId(),
                        first.position(),
                        first.position() + count)
                .forEach(position -> found.set(position - first.position()));
        return found;
    }

    private List<Entry> next(PaymentId last, String accountColumns) {
        return tx.list(
                """
                SELECT p.*, r.* FROM (
                    SELECT DISTINCT file_id, position FROM extract_row WHERE (file_id, position) > (?, ?) ORDER BY 1, 2 LIMIT ?) p,
                    LATERAL (SELECT reference, amount, currency,\s""" + accountColumns + """
                        , count(*) FROM extract_row WHERE file_id = p.file_id AND position = p.position GROUP BY 1, 2, 3, 4, 5, 6 LIMIT 10) r
                ORDER BY 1, 2, 3""",
                row -> new Entry(
                        new Row(
                                new PaymentId(row.getLong(1), row.getInt(2)),
                                row.getString(3),
                                row.getBigDecimal(4),
                                row.getString(5)),
                        row.getString(6),
                        row.getString(7),
                        row.getString(8),
                        row.getLong(9)),
                last.fileId(),
                last.position(),
                BATCH);
    }

    /** A mangled id would pass for an absence, so none is skipped. */
    private static Entry read(CsvRow row) {
        String id = row.text("payment_id");
        String reference = row.text("reference");
        PaymentId payment =
                PaymentId.parse(id).orElseThrow(() -> row.bad("payment_id", id, "a payment id of the gateway"));
        if (!Settlement.isReference(reference)) {
            throw row.bad("reference", reference, "a core reference");
        }
        return new Entry(
                new Row(payment, reference, row.amount("amount"), row.text("currency")),
                row.text("debit_account"),
                row.text("credit_account"),
                row.text("account"),
                1);
    }

    private void insert(List<Entry> batch) {
        rows += tx.update(
                "INSERT INTO extract_row SELECT * FROM unnest(?::bigint[], ?::integer[], ?::text[], ?::numeric[], ?::text[], ?::text[], ?::text[], ?::text[])",
                batch.stream().mapToLong(entry -> entry.row().id().fileId()).toArray(),
                batch.stream().mapToInt(entry -> entry.row().id().position()).toArray(),
                Transaction.column(batch, entry -> entry.row().reference()),
                Transaction.column(batch, entry -> entry.row().amount().toPlainString()),
                Transaction.column(batch, entry -> entry.row().currency()),
                Transaction.column(batch, Entry::debitAccount),
                Transaction.column(batch, Entry::creditAccount),
                Transaction.column(batch, Entry::account));
        batch.clear();
    }
}
