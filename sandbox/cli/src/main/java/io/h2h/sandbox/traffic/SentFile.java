package io.h2h.sandbox.traffic;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import java.time.Instant;

/**
 * A file that the bank has been given. Its payments are made again from their seed when they are needed.
 *
 * @param stem its name up to the first dot, with which its reports' names begin
 * @param sentAt just before the upload or the rename began
 * @param attempts one that failed may have reached the bank all the same
 */
public record SentFile(String stem, PaymentFile format, GeneratedPayments payments, Instant sentAt, int attempts) {
    public String name() {
        return stem + "." + format.extension() + ".pgp";
    }
}
