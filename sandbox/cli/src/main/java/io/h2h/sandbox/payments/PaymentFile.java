package io.h2h.sandbox.payments;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;

/** Writes payment files in constant memory. The payments are gone through more than once. */
public enum PaymentFile {
    /** pain.001.001.03, with a batch for each run of payments that share debit account, currency and date. */
    PAIN001("xml"),
    /** The default columns, and {@code credit_bank} if a local account number needs it. */
    CSV("csv");

    private final String extension;

    PaymentFile(String extension) {
        this.extension = extension;
    }

    public String extension() {
        return extension;
    }

    /** CSV has no place for the message id. */
    public void write(Path file, String messageId, Iterable<PaymentOrder> payments) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            if (this == CSV) {
                writeCsv(out, payments);
            } else {
                new Pain001Writer(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out))
                        .write(messageId, payments);
            }
        } catch (XMLStreamException e) {
            throw new IOException("Cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private static void writeCsv(Writer out, Iterable<PaymentOrder> payments) throws IOException {
        boolean withBank = StreamSupport.stream(payments.spliterator(), false)
                .anyMatch(payment -> !payment.creditBank().isEmpty() && !Ibans.looksLikeOne(payment.creditAccount()));
        int columns = withBank ? 9 : 8;
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
            csv.writeRecord(List.of(
                            "reference",
                            "debit_account",
                            "credit_account",
                            "beneficiary_name",
                            "amount",
                            "currency",
                            "value_date",
                            "narrative",
                            "credit_bank")
                    .subList(0, columns));
            for (PaymentOrder payment : payments) {
                csv.writeRecord(List.of(
                                payment.reference(),
                                payment.debitAccount(),
                                payment.creditAccount(),
                                payment.beneficiaryName(),
                                payment.amount().toPlainString(),
                                payment.currency(),
                                payment.valueDate().toString(),
                                payment.narrative(),
                                payment.creditBank())
                        .subList(0, columns));
            }
        }
    }
}
