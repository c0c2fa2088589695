package io.h2h.host.operator;

import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.partner.Page;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Finds files and payments. An answer is one page, whose {@code next} is the {@code after} of the following one; a page
 * may be short and still have a next. What cannot be asked throws {@link IllegalArgumentException}, with a sentence for
 * the operator. The bundle that provides this may be absent.
 */
@ProviderType
public interface Search {

    int MAX_LIMIT = 1000;
    int MAX_TEXT_CHARS = 200;

    /**
     * A payment and where it stands.
     *
     * @param state such as {@code HELD} or {@code SCHEDULED}, which says more than its status
     */
    record Hit(String fileId, String partnerId, Instant receivedAt, String state, PaymentResult result) {}

    /**
     * Payments that the index has yet to take in. They are found all the same, but more slowly.
     *
     * @param since when the oldest of their files arrived; null if there are none
     */
    record Lag(long payments, @Nullable Instant since) {}

    /**
     * Newest first. A null partner or state matches all.
     *
     * @param text a file's id, correlation id or message id, or a part of its name in any case; empty for all files
     */
    Page<FileInfo> files(
            String text, @Nullable String partnerId, @Nullable FileState state, @Nullable String after, int limit);

    /**
     * Newest file first, and in file order.
     *
     * @param text a payment's id, or a whole reference or account, as submitted or as amended; case and spaces do not matter
     */
    Page<Hit> payments(String text, @Nullable String after, int limit);

    /** In file order, from the payment whose id is {@code after}; with a null status, all. Nothing for an unknown file. */
    Page<Hit> paymentsOf(String fileId, @Nullable Status status, @Nullable String after, int limit);

    Lag lag();
}
