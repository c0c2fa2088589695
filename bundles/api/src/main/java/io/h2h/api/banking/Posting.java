package io.h2h.api.banking;

import io.h2h.api.Payment;

/**
 * A transfer between two accounts in the core.
 *
 * @param paymentId the gateway's id, to be left on the posting so that it can be found again
 * @param creditAccountId the beneficiary's account or, for a payment to another bank, the settlement account
 */
public record Posting(String paymentId, String debitAccountId, String creditAccountId, Payment payment) {
    /** Safe to log. */
    @Override
    public String toString() {
        return "Posting[" + paymentId + "]";
    }
}
