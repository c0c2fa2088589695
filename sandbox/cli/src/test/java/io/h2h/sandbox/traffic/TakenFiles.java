package io.h2h.sandbox.traffic;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import java.time.Instant;
import java.time.LocalDate;

/** Files as a reconciliation leaves them, for tests of what comes after it. */
public final class TakenFiles {
    private TakenFiles() {}

    public static TakenFile withOnePaidPayment(String id) {
        GeneratedPayments payments =
                new GeneratedPayments(1, 1, 0, GeneratedPayments.References.ASCENDING, LocalDate.EPOCH);
        TakenFile file = new TakenFile(
                id, new SentFile("pay", PaymentFile.CSV, payments, Instant.EPOCH, 1), new PaymentRun(payments));
        file.posted().set(1);
        file.toldPaid().set(1);
        file.noteSettled();
        return file;
    }
}
