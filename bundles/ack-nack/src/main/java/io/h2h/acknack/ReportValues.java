package io.h2h.acknack;

import com.google.common.base.CharMatcher;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One report as a template sees it. Every field is always there, since JSONata drops a missing one from a row. */
final class ReportValues {
    private static final CharMatcher LINE_BREAKING =
            CharMatcher.javaIsoControl().or(CharMatcher.anyOf("\u2028\u2029"));
    /** No real amount is near it, and the engines take no number that is much longer. */
    private static final int MAX_DIGITS = 60;

    private final Report report;
    private long listed;
    private BigDecimal listedSum = BigDecimal.ZERO;

    ReportValues(Report report) {
        this.report = report;
    }

    Map<String, Object> ofReport() {
        Map<String, Object> values = outcome(report.id(), report.status(), report.reason());
        values.put("kind", report.kind().name().toLowerCase(Locale.ROOT));
        values.put("createdAt", report.createdAt().toString());
        values.put("fileName", line(report.fileName()));
        values.put("messageName", line(report.messageName()));
        values.put("messageId", line(report.messageId()));
        values.put("count", report.paymentCount());
        Map<String, Object> counts = new LinkedHashMap<>();
        for (Status status : Status.values()) {
            counts.put(status.name(), report.counts().getOrDefault(status, 0L));
        }
        values.put("counts", counts);
        return values;
    }

    /** Counts the payment for {@link #ofEnd}. */
    Map<String, Object> ofListed(PaymentResult result) {
        Payment payment = result.payment();
        BigDecimal amount = payment.amount();
        if (amount.precision() > MAX_DIGITS || Math.abs((long) amount.scale()) > MAX_DIGITS) {
            amount = BigDecimal.ZERO;
        }
        listedSum = listedSum.add(amount);
        Map<String, Object> values = outcome(result.id(), result.status(), result.reason());
        values.put("position", ++listed);
        values.put("line", payment.line());
        values.put("reference", line(payment.reference()));
        values.put("batchId", line(payment.batchId()));
        values.put("instructionId", line(payment.instructionId()));
        values.put("debitAccount", line(payment.debtor().account()));
        values.put("creditAccount", line(payment.creditor().account()));
        values.put("creditBank", line(payment.creditor().bank()));
        values.put("beneficiaryName", line(payment.creditor().name()));
        values.put("amount", amount);
        values.put("currency", line(payment.currency()));
        values.put(
                "valueDate",
                payment.valueDate().equals(Payment.NO_DATE)
                        ? ""
                        : payment.valueDate().toString());
        values.put("narrative", line(payment.narrative()));
        values.put("coreReference", line(result.coreReference()));
        return values;
    }

    Map<String, Object> ofEnd() {
        Map<String, Object> values = ofReport();
        values.put("listed", listed);
        values.put("listedSum", listedSum);
        return values;
    }

    private static Map<String, Object> outcome(String id, Status status, @Nullable Problem reason) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("id", id);
        values.put("status", status.name());
        values.put("reasonCode", reason == null ? "" : reason.isoReason());
        values.put("errorCode", reason == null ? "" : reason.code().name());
        values.put("reason", reason == null ? "" : line(reason.sentence()));
        return values;
    }

    private static String line(String text) {
        return LINE_BREAKING.replaceFrom(text, ' ');
    }
}
