package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.partner.StatusReport;
import io.h2h.sandbox.payments.Ibans;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.RoutingNumbers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/** Holds the benchmark's reports against its inputs, payment by payment, and the core's postings against both. */
final class ReportAudit {
    static final String SCHEMA_FILE = "pain.002.001.03.xsd";

    private final @Nullable Schema schema;
    private long paidCount;
    private BigDecimal paidSum = BigDecimal.ZERO;

    ReportAudit(@Nullable Path xsdFolder) throws IOException {
        try {
            schema = xsdFolder == null
                    ? null
                    : SchemaFactory.newDefaultInstance()
                            .newSchema(xsdFolder.resolve(SCHEMA_FILE).toFile());
        } catch (SAXException e) {
            throw new IOException(SCHEMA_FILE + " cannot be used: " + e.getMessage(), e);
        }
    }

    /** Each payment with a good IBAN or routing number is on its way to another bank, and each other is rejected. */
    void expectPaid(Path report, Iterable<PaymentOrder> payments) throws IOException {
        compare(report, payments, "ACSP");
    }

    /** The same, for the answer to a single payment. */
    void expectOutcome(JsonNode answer, PaymentOrder payment) throws IOException {
        String status = answer.path("status").asText();
        expect(
                "a payment's status",
                (answer.path("reference").asText() + " " + status + " "
                                + answer.at("/reason/isoReason").asText())
                        .strip(),
                payment.reference() + " " + statusOf(payment, "ACSP"));
        if (status.equals("ACSP")) {
            paidCount++;
            paidSum = paidSum.add(payment.amount());
        }
    }

    void expectDuplicatePayments(Path report, Iterable<PaymentOrder> payments) throws IOException {
        compare(report, payments, "RJCT AM05");
    }

    void expectDuplicateFile(Path report) throws IOException {
        StatusReport answer = compare(report, List.of(), "");
        expect("the status of a file sent twice", answer.status() + " " + answer.reasonCode(), "RJCT DU01");
    }

    /** The in-process core's counts since it started. */
    void expectPostings(JsonNode core) throws IOException {
        expect("the number of postings", core.path("postings").asText(), Long.toString(paidCount));
        expect("the number of repeated postings", core.path("repeats").asText(), "0");
        expect("the sum of the postings", plain(new BigDecimal(core.path("sum").asText())), plain(paidSum));
    }

    private StatusReport compare(Path report, Iterable<PaymentOrder> payments, String statusIfValid)
            throws IOException {
        validate(report);
        Iterator<PaymentOrder> sent = payments.iterator();
        StatusReport answer = StatusReport.read(report, status -> {
            if (!sent.hasNext()) {
                throw new IOException("FAILED: the report lists " + status.reference() + " after the last payment");
            }
            PaymentOrder payment = sent.next();
            String wanted = statusOf(payment, statusIfValid);
            expect(
                    "a payment's status",
                    (status.reference() + " " + status.status() + " " + status.reasonCode()).strip(),
                    payment.reference() + " " + wanted);
            if (status.isPaid()) {
                paidCount++;
                paidSum = paidSum.add(payment.amount());
            }
        });
        if (sent.hasNext()) {
            throw new IOException("FAILED: the report leaves out " + sent.next().reference() + ": " + answer);
        }
        return answer;
    }

    private static String statusOf(PaymentOrder payment, String statusIfValid) {
        if (Ibans.looksLikeOne(payment.creditAccount())) {
            return Ibans.hasRightCheckDigits(payment.creditAccount()) ? statusIfValid : "RJCT AC01";
        }
        return RoutingNumbers.hasRightCheckDigit(payment.creditBank()) ? statusIfValid : "RJCT RC04";
    }

    private void validate(Path report) throws IOException {
        if (schema == null) {
            return;
        }
        try {
            schema.newValidator().validate(new StreamSource(report.toFile()));
        } catch (SAXException e) {
            throw new IOException("FAILED: the report breaks " + SCHEMA_FILE + ": " + e.getMessage(), e);
        }
    }

    private static void expect(String what, String actual, String wanted) throws IOException {
        if (!actual.equals(wanted)) {
            throw new IOException("FAILED: " + what + " is '" + actual + "', not '" + wanted + "'");
        }
    }

    private static String plain(BigDecimal amount) {
        return amount.stripTrailingZeros().toPlainString();
    }
}
