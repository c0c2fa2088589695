package io.h2h.api.banking;

import io.h2h.api.Payment;
import java.util.Objects;

/**
 * The bank's word that its core posts a transfer of many legs all or nothing, and when to make use of that.
 *
 * @param byDefault whether payments are batched when their file does not say
 * @param maxCredits the most in one request; with 1 nothing is batched
 */
public record BatchBooking(boolean byDefault, int maxCredits) {
    public static final BatchBooking NEVER = new BatchBooking(false, 1);

    /** The payment's detail that holds its file's wish ({@code BtchBookg}): {@code true} or {@code false}. */
    public static final String WISH = "batchBooking";

    /** A detail that tells apart batches which follow each other under the same id. */
    public static final String BATCH_NUMBER = "batchNumber";

    public BatchBooking {
        if (maxCredits < 1) {
            throw new IllegalArgumentException("A request needs room for at least one credit");
        }
    }

    /** Whether the payment may share a debit with others. */
    public boolean allows(Payment payment) {
        return maxCredits > 1
                && Boolean.parseBoolean(payment.details().getOrDefault(WISH, Boolean.toString(byDefault)));
    }

    /** Whether two payments that follow each other in a file are in the same batch of it. */
    public static boolean inOneBatch(Payment one, Payment next) {
        return one.batchId().equals(next.batchId())
                && Objects.equals(
                        one.details().get(BATCH_NUMBER), next.details().get(BATCH_NUMBER));
    }
}
