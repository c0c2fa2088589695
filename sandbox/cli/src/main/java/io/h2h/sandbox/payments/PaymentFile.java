package io.h2h.sandbox.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;

/** Writes payment files in constant memory. The payments are gone through more than once. */
public enum PaymentFile {
    /** pain.001.001.03, with a batch for each run of payments that share debit account, currency and date. */
    PAIN001("xml"),
    /** The default columns, and {@code credit_bank} if a local account number needs it. */
    CSV("csv"),
    XLSX("xlsx"),
    JSON("json"),
    NDJSON("ndjson"),
    /** Needs {@link FixedWidthWriter#settings} in the profile. */
    FIXED("txt"),
    MT101("fin"),
    NACHA("ach");

    private static final int SHORT_REFERENCE_CHARS = 15;

    private final String extension;

    PaymentFile(String extension) {
        this.extension = extension;
    }

    public String extension() {
        return extension;
    }

    /**
     * The nearest payment that this format can carry: MT101 and NACHA have short references, and NACHA pays dollars to
     * US accounts. A wrong IBAN becomes a wrong routing number.
     */
    public PaymentOrder fit(PaymentOrder payment) {
        if (this != MT101 && this != NACHA) {
            return payment;
        }
        String account = payment.creditAccount();
        boolean american = this == NACHA;
        return new PaymentOrder(
                Text.end(payment.reference(), SHORT_REFERENCE_CHARS),
                payment.debitAccount(),
                american ? Text.end(account, 9) : account,
                american ? RoutingNumbers.standingFor(account) : payment.creditBank(),
                payment.beneficiaryName(),
                payment.amount(),
                american ? "USD" : payment.currency(),
                payment.valueDate(),
                payment.narrative());
    }

    /** The payments must {@link #fit}. CSV, xlsx and NDJSON have no place for the message id. */
    public void write(Path file, String messageId, Iterable<PaymentOrder> payments) throws IOException {
        try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(file))) {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            switch (this) {
                case PAIN001 ->
                    new Pain001Writer(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
                            .write(messageId, payments);
                case CSV -> writeCsv(out, new Table(payments));
                case XLSX -> new XlsxWriter(bytes).write(new Table(payments));
                case JSON -> JsonWriter.writeDocument(out, messageId, new Table(payments));
                case NDJSON -> JsonWriter.writeLines(out, new Table(payments));
                case FIXED -> FixedWidthWriter.write(out, messageId, payments);
                case MT101 -> new Mt101Writer(out).write(messageId, payments);
                case NACHA -> new NachaWriter(out).write(messageId, payments);
            }
            out.flush();
        } catch (XMLStreamException e) {
            throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private static void writeCsv(Writer out, Table table) throws IOException {
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord(table.headings());
        table.forEach(csv::writeRecord);
        csv.flush();
    }
}
