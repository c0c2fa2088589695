package io.h2h.sandbox.simulator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One JSON line per credit. A transfer is handed to the operating system in one write, so it outlives a killed process. */
final class Ledger implements Closeable {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String BATCH_ID = "batchId";
    /** On a batch's last line. */
    private static final String BATCH_TOTAL = "batchTotal";

    private static final BigDecimal OPENING_BALANCE = new BigDecimal("1000000000");

    /** With several credits it is a batch, and the debit's remarks are its id. */
    record Transfer(
            String remarks,
            String debitAccount,
            String total,
            List<Credit> credits,
            String currency,
            String valueDate) {}

    record Credit(String paymentId, String account, String amount) {}

    record Balance(BigDecimal amount, String currency) {}

    record Posting(String trnId, String paymentId, String amount, String currency) {}

    private final Path file;
    private final LedgerIndex index;
    private final FileOutputStream out;
    private long postings;

    Ledger(Path file) throws IOException {
        this.file = file.toAbsolutePath();
        Files.createDirectories(requireNonNull(this.file.getParent(), "The ledger must be a file"));
        this.index = new LedgerIndex(this.file);
        this.postings = keepWholeTransfers(this.file);
        this.out = new FileOutputStream(this.file.toFile(), true);
    }

    /** Returns the transaction id. */
    synchronized String post(Transfer transfer) throws IOException {
        String trnId = "S" + (postings + 1);
        int count = transfer.credits().size();
        ByteArrayOutputStream lines = new ByteArrayOutputStream(256 * count);
        try (JsonGenerator json = JSON.createGenerator(lines).setRootValueSeparator(null)) {
            for (int i = 0; i < count; i++) {
                Credit credit = transfer.credits().get(i);
                json.writeStartObject();
                json.writeStringField("trnId", trnId);
                json.writeStringField("paymentId", credit.paymentId());
                json.writeStringField("debitAccount", transfer.debitAccount());
                json.writeStringField("creditAccount", credit.account());
                json.writeStringField("amount", credit.amount());
                json.writeStringField("currency", transfer.currency());
                json.writeStringField("valueDate", transfer.valueDate());
                if (count > 1) {
                    json.writeStringField(BATCH_ID, transfer.remarks());
                }
                if (count > 1 && i == count - 1) {
                    json.writeStringField(BATCH_TOTAL, transfer.total());
                }
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
        lines.writeTo(out);
        postings += count;
        return trnId;
    }

    /** In the currency of the account's first posting, or in euros. Read from the file, so memory does not grow. */
    synchronized Balance balanceOf(String account) throws IOException {
        BigDecimal balance = OPENING_BALANCE;
        String currency = null;
        try (JsonParser json = JSON.createParser(Files.newBufferedReader(file, UTF_8))) {
            while (json.nextToken() != null) {
                Map<String, String> line = fields(json);
                int sign = Boolean.compare(
                        account.equals(line.get("creditAccount")), account.equals(line.get("debitAccount")));
                if (sign != 0 && (currency == null || currency.equals(line.get("currency")))) {
                    currency = line.get("currency");
                    balance = balance.add(new BigDecimal(line.get("amount")).multiply(BigDecimal.valueOf(sign)));
                }
            }
        }
        return new Balance(balance, currency == null ? "EUR" : currency);
    }

    /** A credit, or the debit of a batch; the first, if it was posted more than once. Postings go on meanwhile. */
    Optional<Posting> postingOf(String paymentId) throws IOException {
        return index.find(paymentId);
    }

    /** What a line stands for: its credit and, if it ends a batch, the batch's debit. */
    static List<Posting> parse(byte[] line) throws IOException {
        try (JsonParser json = JSON.createParser(line)) {
            json.nextToken();
            Map<String, String> fields = fields(json);
            Posting credit = posting(fields, "paymentId", "amount");
            return fields.containsKey(BATCH_TOTAL)
                    ? List.of(credit, posting(fields, BATCH_ID, BATCH_TOTAL))
                    : List.of(credit);
        }
    }

    private static Posting posting(Map<String, String> fields, String idField, String amountField) {
        return new Posting(
                fields.getOrDefault("trnId", ""),
                fields.getOrDefault(idField, ""),
                fields.getOrDefault(amountField, ""),
                fields.getOrDefault("currency", ""));
    }

    private static Map<String, String> fields(JsonParser json) throws IOException {
        Map<String, String> fields = new HashMap<>();
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            fields.put(key, json.nextTextValue());
        }
        return fields;
    }

    @Override
    public synchronized void close() throws IOException {
        out.close();
    }

    /** Counts the postings, and cuts off a half-written transfer: it was never confirmed. */
    private static long keepWholeTransfers(Path file) throws IOException {
        long keptLines = 0;
        try (RandomAccessFile whole = new RandomAccessFile(file.toFile(), "rw");
                BufferedReader in = Files.newBufferedReader(file, ISO_8859_1)) {
            long size = whole.length();
            long lines = 0;
            long bytes = 0;
            long keptBytes = 0;
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                lines++;
                bytes += line.length() + 1;
                if (bytes <= size
                        && (!line.contains('"' + BATCH_ID + "\":") || line.contains('"' + BATCH_TOTAL + "\":"))) {
                    keptLines = lines;
                    keptBytes = bytes;
                }
            }
            whole.setLength(keptBytes);
        }
        return keptLines;
    }
}
