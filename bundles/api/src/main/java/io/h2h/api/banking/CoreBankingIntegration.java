package io.h2h.api.banking;

import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import org.osgi.annotation.versioning.ConsumerType;

/** A core banking provider. Register it with {@link Extension#NAME}. It is called from many threads at once. */
@ConsumerType
public interface CoreBankingIntegration {
    /**
     * Sends the posting once and never repeats it. The host has made the intent durable before it calls. Must return
     * within a bounded time. An exception counts as {@link PostingOutcome.InDoubt}.
     */
    PostingOutcome postPayment(Posting posting);

    /** Throws {@link GatewayException}: {@code FIN_004} for an unknown account, {@code FIN_007} with no answer. */
    AccountInfo accountInquiry(String accountId);

    /** The most postings that may be in flight at once, over all partners. */
    int maxConcurrency();
}
