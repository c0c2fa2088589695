package io.h2h.shell;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.CheckResult;
import java.io.PrintStream;
import java.util.TreeMap;

/** The verdict, the totals, and the payments that would not be paid straight away. */
final class CheckSummary implements CheckOutput {
    private static final int MAX_LISTED = 1_000;

    private final PrintStream out;
    private final Table exceptions = new Table("Reference", "Beneficiary", "Amount", "Status", "Reason");
    private long refused;
    private long pending;

    CheckSummary(PrintStream out) {
        this.out = out;
    }

    @Override
    public void add(PaymentResult result) {
        Problem reason = result.reason();
        if (reason == null) {
            return;
        }
        if (result.status() == Status.RJCT) {
            refused++;
        } else {
            pending++;
        }
        if (refused + pending <= MAX_LISTED) {
            Payment payment = result.payment();
            exceptions.row(
                    payment.reference(),
                    payment.creditor().name(),
                    Wording.money(payment.amount(), payment.currency()),
                    result.status(),
                    Wording.reason(reason));
        }
    }

    @Override
    public void finish(CheckResult result) {
        Problem rejection = result.rejection();
        Table facts = Table.ofFacts()
                .row("Verdict", CheckOutput.verdict(result))
                .fact("Reason", rejection == null ? "" : Wording.reason(rejection))
                .row("Payments", result.count());
        new TreeMap<>(result.totals()).forEach((currency, total) -> facts.row("Total", Wording.money(total, currency)));
        if (rejection == null) {
            facts.row("Refused", refused).row("Would wait", pending);
        }
        facts.print(out);
        if (refused + pending > 0) {
            out.println();
            exceptions.print(out);
        }
        if (refused + pending > MAX_LISTED) {
            out.println("... and " + (refused + pending - MAX_LISTED) + " more; --json lists all.");
        }
    }
}
