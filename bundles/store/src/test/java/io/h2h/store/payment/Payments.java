package io.h2h.store.payment;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.host.step.Routing;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;

/** Payments for tests to vary. */
public final class Payments {
    public static final Party DEBTOR = new Party("Acme GmbH", "DE02100100100006820101", "", "");
    public static final Party CREDITOR = new Party("Ada Example", "DE89370400440532013000", "", "");

    private Payments() {}

    public static Payment of(String reference, String amount, LocalDate valueDate) {
        return new Payment(
                2, "", "", reference, DEBTOR, CREDITOR, new BigDecimal(amount), "EUR", valueDate, "", Map.of());
    }

    public static StoredPayment stored(Payment payment) {
        return new StoredPayment(payment, payment, new Routing("1", "2", true));
    }
}
