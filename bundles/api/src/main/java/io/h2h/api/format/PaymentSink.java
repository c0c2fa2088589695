package io.h2h.api.format;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import org.osgi.annotation.versioning.ProviderType;

/** Takes what a reader finds, in file order. The host counts and sums, and compares with what the file declares. */
@ProviderType
public interface PaymentSink {
    /**
     * Says what the message is. Call it as early as possible, and again when more is known, so that a rejection can be
     * answered in the right version and with the right id.
     *
     * @param messageName such as {@code pain.001.001.03} or {@code CSV}
     * @param messageId the partner's id of the file; empty if there is none
     */
    void identify(String messageName, String messageId);

    /** What the file's header or trailer declares. */
    void declareFile(DeclaredTotals totals);

    /** Ends the batch before, and says what the payments that follow must add up to. */
    void startBatch(String batchId, DeclaredTotals totals);

    void accept(Payment payment);

    /** A payment that is wrong in itself, with as much of it as could be read. It still counts in the totals. */
    void reject(Payment payment, Problem reason);
}
