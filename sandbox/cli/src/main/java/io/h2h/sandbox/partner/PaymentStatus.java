package io.h2h.sandbox.partner;

/**
 * What a report says of one payment.
 *
 * @param reasonCode ISO's; empty, as is the explanation, when the report gives none
 */
public record PaymentStatus(String reference, String status, String reasonCode, String explanation) {
    /** Whether money has moved. */
    public boolean isPaid() {
        return status.equals("ACSC") || status.equals("ACSP");
    }
}
