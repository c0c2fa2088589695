package io.h2h.sandbox.traffic;

import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.partner.StatusReport;
import io.h2h.sandbox.payments.GeneratedPayments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Holds one final or update report against what was sent and what the ledger has. */
final class ReportCheck {
    private static final String PENDING = "PDNG";
    private static final String REJECTED = "RJCT";
    private static final String DOUBT_CODE = "FIN_006";

    private final TakenFile file;
    private final boolean isLast;
    private final boolean mayDoubt;
    private final Breaches breaches;
    private final Set<String> statuses = new HashSet<>();
    private int position;

    /** @param isLast no later report tells of this file */
    ReportCheck(TakenFile file, boolean isLast, boolean mayDoubt, Breaches breaches) {
        this.file = file;
        this.isLast = isLast;
        this.mayDoubt = mayDoubt;
        this.breaches = breaches;
    }

    /** Returns whether the report refuses the file as a duplicate. */
    boolean check(Path report) throws IOException {
        GeneratedPayments payments = file.run().payments();
        StatusReport answer = StatusReport.read(report, status -> {
            if (position < payments.count()) {
                String reference = payments.reference(position++);
                statuses.add(status.status());
                if (!status.reference().equals(reference) || !isTrue(status)) {
                    untrue(status.reference() + " " + status.status() + " " + status.reasonCode() + " of "
                            + file.paymentId(position) + ", which is "
                            + (file.posted().get(position) ? "" : "not ")
                            + "in the ledger. " + status.explanation());
                }
            }
        });
        boolean duplicate = answer.paymentCount() == 0 && answer.reasonCode().equals("DU01");
        if (!duplicate && answer.paymentCount() != payments.count()) {
            breaches.add(
                    Reconciliation.UNTRUE,
                    file.describe() + " has " + payments.count() + " payments, but its report is " + answer);
        } else if (duplicate
                ? !file.posted().isEmpty() || !answer.status().equals(REJECTED)
                : !answer.status().equals(commonStatus())) {
            untrue(answer.status() + " " + answer.reasonCode() + " of the whole file");
        }
        if (!statuses.contains(PENDING)) {
            file.noteSettled();
        }
        return duplicate;
    }

    private boolean isTrue(PaymentStatus status) {
        PaymentRun run = file.run();
        boolean posted = file.posted().get(position);
        if (status.isPaid()) {
            file.toldPaid().set(position);
            return posted && status.status().equals(run.statusOncePaid(position));
        }
        if (status.status().equals(REJECTED)) {
            file.toldRejected().set(position);
            // If no other file paid a supposed duplicate, it is found to be lost.
            return !posted && status.reasonCode().equals(run.isPayable(position) ? "AM05" : "AC01");
        }
        boolean wasFinal = file.toldPaid().get(position) || file.toldRejected().get(position);
        if (!status.status().equals(PENDING) || wasFinal || !run.isPayable(position)) {
            return false;
        }
        if (isLast && mayDoubt && status.explanation().startsWith(DOUBT_CODE)) {
            run.noteDoubt(position);
            return true;
        }
        return !isLast;
    }

    private String commonStatus() {
        if (statuses.size() == 1) {
            return statuses.iterator().next();
        }
        if (statuses.contains(PENDING)) {
            return PENDING;
        }
        return statuses.contains(REJECTED) ? "PART" : "ACSP";
    }

    private void untrue(String said) {
        breaches.add(
                Reconciliation.UNTRUE,
                (isLast ? "The last" : "A") + " report on " + file.describe() + " says " + said.strip());
    }
}
