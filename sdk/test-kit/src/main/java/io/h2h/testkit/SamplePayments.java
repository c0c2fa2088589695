package io.h2h.testkit;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/** Valid payments to start a test from; change them with the {@code with} methods of {@link Payment}. */
public final class SamplePayments {
    public static final Party DEBTOR = new Party("Acme GmbH", "DE02100100100006820101", "PBNKDEFFXXX", "");
    public static final Party CREDITOR = new Party("Ada Example", "DE89370400440532013000", "COBADEFFXXX", "");

    private SamplePayments() {}

    /** In euros, due today. */
    public static Payment payment(String reference, String amount) {
        return new Payment(
                2,
                "",
                "",
                reference,
                DEBTOR,
                CREDITOR,
                new BigDecimal(amount),
                "EUR",
                LocalDate.now(ZoneOffset.UTC),
                "Salary",
                Map.of());
    }
}
