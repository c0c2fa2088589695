package io.h2h.sandbox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One JSON line per posting. Each is handed to the operating system in one write, so it outlives a killed process. */
final class Ledger implements Closeable {
    private static final JsonFactory JSON = new JsonFactory();
    private static final BigDecimal OPENING_BALANCE = new BigDecimal("1000000000");

    record Transfer(
            String paymentId,
            String debitAccount,
            String creditAccount,
            String amount,
            String currency,
            String valueDate) {}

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
        this.postings = keepWholeLines(this.file);
        this.out = new FileOutputStream(this.file.toFile(), true);
    }

    /** Returns the transaction id. */
    synchronized String post(Transfer transfer) throws IOException {
        String trnId = "S" + (postings + 1);
        ByteArrayOutputStream line = new ByteArrayOutputStream(256);
        try (JsonGenerator json = JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeStringField("trnId", trnId);
            json.writeStringField("paymentId", transfer.paymentId());
            json.writeStringField("debitAccount", transfer.debitAccount());
            json.writeStringField("creditAccount", transfer.creditAccount());
            json.writeStringField("amount", transfer.amount());
            json.writeStringField("currency", transfer.currency());
            json.writeStringField("valueDate", transfer.valueDate());
            json.writeEndObject();
            json.writeRaw('\n');
        }
        line.writeTo(out);
        postings++;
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

    /** The first, if it was posted more than once. Postings go on meanwhile. */
    Optional<Posting> postingOf(String paymentId) throws IOException {
        return index.find(paymentId);
    }

    static Posting parse(byte[] line) throws IOException {
        try (JsonParser json = JSON.createParser(line)) {
            json.nextToken();
            Map<String, String> fields = fields(json);
            return new Posting(
                    fields.getOrDefault("trnId", ""),
                    fields.getOrDefault("paymentId", ""),
                    fields.getOrDefault("amount", ""),
                    fields.getOrDefault("currency", ""));
        }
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

    /** Counts the postings, and cuts off a half-written one: it was never confirmed. */
    private static long keepWholeLines(Path file) throws IOException {
        long lines = 0;
        try (RandomAccessFile whole = new RandomAccessFile(file.toFile(), "rw");
                InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            long read = 0;
            long keptBytes = 0;
            for (int next = in.read(); next >= 0; next = in.read()) {
                read++;
                if (next == '\n') {
                    lines++;
                    keptBytes = read;
                }
            }
            whole.setLength(keptBytes);
        }
        return lines;
    }
}
