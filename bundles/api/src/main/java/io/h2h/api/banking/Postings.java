package io.h2h.api.banking;

import io.h2h.api.report.PaymentResult;
import java.util.List;
import org.apache.camel.Exchange;
import org.osgi.annotation.versioning.ProviderType;

/** The body in the posting phase: the payments of one group that are due. */
@ProviderType
public interface Postings {
    static Postings of(Exchange exchange) {
        if (exchange.getIn().getBody() instanceof Postings postings) {
            return postings;
        }
        throw new IllegalStateException("Payments can be posted only in the posting phase of a profile");
    }

    /**
     * Commits the intents, calls the provider, and commits the outcomes. A payment that has been sent is not sent by a
     * second call.
     */
    void sendThrough(CoreBankingIntegration core);

    /** The same, with payments that share a debit sent as batches, as far as their file and the provider allow. */
    default void sendThrough(CoreBankingIntegration core, BatchBooking booking) {
        sendThrough(core);
    }

    /** The payments sent so far, with where each now stands. */
    List<PaymentResult> results();
}
