package io.h2h.api.banking;

import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import java.time.Duration;
import org.osgi.annotation.versioning.ConsumerType;

/** A core banking provider. Register it with {@link Extension#NAME}. It is called from many threads at once. */
@ConsumerType
public interface CoreBankingIntegration {
    /**
     * Sends the posting once and never repeats it. The host has made the intent durable before it calls. Must return
     * within a bounded time. An exception counts as {@link PostingOutcome.InDoubt}.
     */
    PostingOutcome postPayment(Posting posting);

    /** The most credits that {@link #postBatch} takes. With 1, every payment goes through {@link #postPayment}. */
    default int maxBatchCredits() {
        return 1;
    }

    /**
     * As {@link #postPayment}, for a transfer that the core posts all or nothing. It is called only where the profile
     * asks for {@link BatchBooking}, and counts as one posting in flight.
     */
    default BatchOutcome postBatch(PostingBatch batch) {
        return new BatchOutcome.Split("The provider posts no batches.");
    }

    /**
     * Throws {@link GatewayException}: {@code FIN_004} for an unknown account, {@code FIN_007} with no usable answer. If
     * the core did answer, in a way of no known meaning, give the {@code FIN_007} a {@code GatewayException} with {@code
     * FIN_005} as its cause: screening then does not wait for a better answer.
     */
    AccountInfo accountInquiry(String accountId);

    /** The most postings that may be in flight at once, over all partners. */
    int maxConcurrency();

    /**
     * Asks whether the core has a posting whose outcome is in doubt. It moves no money, and must return within a
     * bounded time. An exception counts as {@link InquiryOutcome.Unknown}.
     */
    default InquiryOutcome postingInquiry(Posting posting) {
        return new InquiryOutcome.Unsupported();
    }

    /**
     * As {@link #postingInquiry}, for a payment that was a credit in a batch. It is {@link InquiryOutcome.NotFound} only
     * if the core has neither the credit nor a debit under the batch's id.
     */
    default InquiryOutcome batchInquiry(Posting credit, String batchId) {
        return new InquiryOutcome.Unsupported();
    }

    /**
     * How long after its sender has gone a request may still be posted, or become visible to an inquiry, with every
     * queue on its way counted. Too short a time can pay twice.
     */
    default Duration longestProcessingTime() {
        return Duration.ofMinutes(5);
    }
}
