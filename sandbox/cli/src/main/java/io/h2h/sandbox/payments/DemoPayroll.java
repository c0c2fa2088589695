package io.h2h.sandbox.payments;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Twelve good salaries, at this bank and at others, and five rows that are each wrong in another way. */
public final class DemoPayroll {
    private static final int ROWS = 16;
    private static final long SEED = 2;

    private DemoPayroll() {}

    public static List<PaymentOrder> on(LocalDate day) {
        Random random = new Random(SEED);
        List<PaymentOrder> rows = new ArrayList<>();
        for (PaymentOrder drawn : new GeneratedPayments(SEED, ROWS, 0, GeneratedPayments.References.ASCENDING, day)) {
            PaymentOrder salary = new PaymentOrder(
                    "SALARY-" + (101 + rows.size()),
                    SandboxBank.DEBIT_ACCOUNTS.get(0),
                    drawn.creditAccount(),
                    drawn.creditBank(),
                    GeneratedPayments.person(random),
                    BigDecimal.valueOf(random.nextInt(210_000, 640_000), 2),
                    "EUR",
                    day,
                    "Salary");
            rows.add(
                    rows.size() % 2 == 0
                            ? salary.withCreditor(
                                    SandboxBank.iban(random.nextInt(1_000_000, 9_000_000)), SandboxBank.BIC)
                            : salary);
        }
        rows.set(
                3,
                rows.get(3)
                        .withCreditor(
                                Ibans.mistyped(rows.get(3).creditAccount()),
                                rows.get(3).creditBank()));
        rows.set(8, rows.get(8).withAmount(new BigDecimal("3150.125")));
        rows.set(14, rows.get(14).withDebit(SandboxBank.iban(7777), day));
        rows.set(15, rows.get(15).withDebit(SandboxBank.DEBIT_ACCOUNTS.get(0), day.minusYears(1)));
        rows.add(6, rows.get(5));
        return rows;
    }
}
