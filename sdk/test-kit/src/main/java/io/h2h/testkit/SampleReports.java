package io.h2h.testkit;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the three shapes of report that a format must be able to write. Ids and times are fixed. */
public final class SampleReports {
    private static final Instant CREATED_AT = Instant.parse("2027-01-04T09:00:00Z");

    private final List<PaymentResult> results = new ArrayList<>();

    public static Report received(long paymentCount) {
        return report(Report.Kind.RECEIVED, Status.RCVD, null, Map.of(Status.RCVD, paymentCount), List.of());
    }

    public static Report rejectedFile(Problem reason) {
        return report(Report.Kind.FINAL, Status.RJCT, reason, Map.of(), List.of());
    }

    public SampleReports paid(Payment payment, String coreReference) {
        return add(payment, Status.ACSC, null, coreReference);
    }

    public SampleReports sentToOtherBank(Payment payment, String coreReference) {
        return add(payment, Status.ACSP, null, coreReference);
    }

    public SampleReports rejected(Payment payment, Problem reason) {
        return add(payment, Status.RJCT, reason, "");
    }

    public SampleReports pending(Payment payment, Problem reason) {
        return add(payment, Status.PDNG, reason, "");
    }

    /** Lists the payments added so far, with the counts and the status that follow from them. */
    public Report finalReport() {
        if (results.isEmpty()) {
            throw new IllegalStateException("Add a payment first; only a rejected file's report lists none");
        }
        Map<Status, Long> counts = new EnumMap<>(Status.class);
        results.forEach(result -> counts.merge(result.status(), 1L, Long::sum));
        return report(Report.Kind.FINAL, Status.ofGroup(counts.keySet()), null, counts, List.copyOf(results));
    }

    private SampleReports add(Payment payment, Status status, @Nullable Problem reason, String coreReference) {
        String id = PaymentEntry.id(StepRun.FILE_ID, results.size());
        results.add(new PaymentResult(id, payment, status, reason, coreReference));
        return this;
    }

    private static Report report(
            Report.Kind kind,
            Status status,
            @Nullable Problem reason,
            Map<Status, Long> counts,
            List<PaymentResult> payments) {
        return new Report(
                StepRun.FILE_ID + "-" + kind,
                kind,
                "payments." + StepRun.FILE_ID + "." + kind.name().toLowerCase(Locale.ROOT),
                CREATED_AT,
                "payments.xml.pgp",
                "pain.001.001.09",
                "MSG-1",
                status,
                reason,
                counts,
                payments);
    }
}
