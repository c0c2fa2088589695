package io.h2h.transform.spec;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import org.jspecify.annotations.Nullable;

/** Names the record in a rejection, and joins the totals that the reader finds with those that the transform gives. */
final class RecordSink implements PaymentSink {
    private final PaymentSink sink;
    private DeclaredTotals declared = DeclaredTotals.NONE;
    private long record;

    RecordSink(PaymentSink sink) {
        this.sink = sink;
    }

    void startRecord(long number) {
        record = number;
    }

    @Override
    public void identify(String messageName, String messageId) {
        sink.identify(messageName, messageId);
    }

    @Override
    public void declareFile(DeclaredTotals totals) {
        declared = new DeclaredTotals(
                agreed(declared.count(), totals.count(), ErrorCode.FILE_006),
                agreed(declared.sum(), totals.sum(), ErrorCode.FILE_007),
                totals.line());
        sink.declareFile(declared);
    }

    @Override
    public void startBatch(String batchId, DeclaredTotals totals) {
        sink.startBatch(batchId, totals);
    }

    @Override
    public void accept(Payment payment) {
        sink.accept(payment);
    }

    @Override
    public void reject(Payment payment, Problem reason) {
        sink.reject(payment, new Problem(reason.code(), "Record " + record + ". " + reason.detail()));
    }

    private static <T extends Comparable<T>> @Nullable T agreed(@Nullable T before, @Nullable T now, ErrorCode code) {
        if (before != null && now != null && before.compareTo(now) != 0) {
            throw new GatewayException(code, "The file states both " + before + " and " + now + ".");
        }
        return now == null ? before : now;
    }
}
