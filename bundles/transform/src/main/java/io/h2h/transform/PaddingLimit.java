package io.h2h.transform;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import java.io.IOException;
import java.io.InputStream;

/** Lets a file go on only while it yields payments, so that well-formed filler cannot keep a reader busy. */
public final class PaddingLimit implements PaymentSink {
    private static final int BYTES_PER_PAYMENT = 32 * 1024;

    private final PaymentSink sink;
    private long allowedBytes;
    private long bytes;

    public PaddingLimit(PaymentSink sink, long spareBytes) {
        this.sink = sink;
        this.allowedBytes = spareBytes;
    }

    public InputStream watch(InputStream content) {
        return new BulkStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (bytes > allowedBytes) {
                    throw new GatewayException(
                            ErrorCode.FILE_005, "The first " + allowedBytes + " bytes hold next to no payments.");
                }
                int count = content.read(buffer, offset, length);
                bytes += Math.max(count, 0);
                return count;
            }
        };
    }

    @Override
    public void identify(String messageName, String messageId) {
        sink.identify(messageName, messageId);
    }

    @Override
    public void declareFile(DeclaredTotals totals) {
        sink.declareFile(totals);
    }

    @Override
    public void startBatch(String batchId, DeclaredTotals totals) {
        sink.startBatch(batchId, totals);
    }

    @Override
    public void accept(Payment payment) {
        allowedBytes += BYTES_PER_PAYMENT;
        sink.accept(payment);
    }

    @Override
    public void reject(Payment payment, Problem reason) {
        allowedBytes += BYTES_PER_PAYMENT;
        sink.reject(payment, reason);
    }
}
