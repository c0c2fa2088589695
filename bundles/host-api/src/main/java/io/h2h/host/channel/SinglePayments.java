package io.h2h.host.channel;

import io.h2h.api.report.PaymentResult;
import io.h2h.host.config.ChannelConfig;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Where channels hand in payments that rest on the channel's credentials instead of a signature. Those that arrive
 * together are stored as one file, which takes the usual way from the step after {@code TRANSFORM_INBOUND}. It gets a
 * report only for what the caller cannot have been told: an outcome that took long, or a later change.
 */
@ProviderType
public interface SinglePayments {
    /**
     * Returns at once. It fails, by throwing or through {@link Submission#stored}, with a {@code GatewayException}:
     * {@code SEC_010} if the profile allows no single payments, {@code IDEM_004} if the key came with another payment,
     * and a retryable code if the gateway is full or cannot store. A repeat under the same key is always safe.
     *
     * @param key up to 255 characters, unique for the partner over all channels; the same key and payment again store
     *     nothing, and give the first one's id and outcome
     * @param correlationId the caller's, kept in the file's trace if well formed
     */
    Submission submit(ChannelConfig channel, String key, SinglePayment payment, @Nullable String correlationId);

    /**
     * Dependent actions run on the host's threads, so they must not block.
     *
     * @param stored the payment's id, once it is committed
     * @param outcome once the payment is final, held or scheduled; after 5 seconds if it waits, and 10 at the latest; fails only if
     *     {@code stored} does
     */
    record Submission(CompletableFuture<String> stored, CompletableFuture<PaymentResult> outcome) {}
}
