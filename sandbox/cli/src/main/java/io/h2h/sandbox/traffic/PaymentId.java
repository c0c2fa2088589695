package io.h2h.sandbox.traffic;

/** The gateway's id of a payment. The position counts from 1, and is 0 if the text is no such id. */
public record PaymentId(String fileId, int position) {
    public static PaymentId parse(String text) {
        int dash = text.lastIndexOf('-');
        try {
            return new PaymentId(text.substring(0, Math.max(0, dash)), Integer.parseInt(text.substring(dash + 1)));
        } catch (NumberFormatException e) {
            return new PaymentId(text, 0);
        }
    }
}
