package io.h2h.testkit;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The body of the posting phase, in memory. Each payment is offered to a provider once, in order, on the caller's
 * thread. Every account counts as this bank's, and its number is its id in the core.
 */
public final class DuePayments implements Postings {
    private final List<Payment> payments;
    private final List<PaymentResult> results = new ArrayList<>();

    public DuePayments(Payment... payments) {
        this.payments = List.of(payments);
    }

    @Override
    public void sendThrough(CoreBankingIntegration core) {
        sendThrough(core, BatchBooking.NEVER);
    }

    /** Only payments that follow each other share a batch. One that is split is sent again in halves. */
    @Override
    public void sendThrough(CoreBankingIntegration core, BatchBooking booking) {
        int most = Math.min(booking.maxCredits(), core.maxBatchCredits());
        List<Posting> credits = new ArrayList<>();
        for (int position = results.size(); position < payments.size(); position++) {
            Payment payment = payments.get(position);
            if (!credits.isEmpty()
                    && (credits.size() >= most || !shareADebit(credits.get(0).payment(), payment, booking))) {
                send(core, credits, false);
                credits.clear();
            }
            credits.add(new Posting(
                    PaymentEntry.id(StepRun.FILE_ID, position),
                    payment.debtor().account(),
                    payment.creditor().account(),
                    payment));
        }
        if (!credits.isEmpty()) {
            send(core, credits, false);
        }
    }

    @Override
    public List<PaymentResult> results() {
        return List.copyOf(results);
    }

    private static boolean shareADebit(Payment one, Payment other, BatchBooking booking) {
        return booking.allows(one)
                && booking.allows(other)
                && BatchBooking.inOneBatch(one, other)
                && one.debtor().account().equals(other.debtor().account())
                && one.currency().equals(other.currency())
                && one.valueDate().equals(other.valueDate());
    }

    private void send(CoreBankingIntegration core, List<Posting> credits, boolean splitOff) {
        if (attempt(core, credits, splitOff) instanceof BatchOutcome.Whole whole) {
            credits.forEach(credit -> results.add(resultOf(credit, whole.outcome())));
        } else {
            send(core, credits.subList(0, credits.size() / 2), true);
            send(core, credits.subList(credits.size() / 2, credits.size()), true);
        }
    }

    private static BatchOutcome attempt(CoreBankingIntegration core, List<Posting> credits, boolean splitOff) {
        Posting first = credits.get(0);
        try {
            return credits.size() == 1
                    ? new BatchOutcome.Whole(Objects.requireNonNull(core.postPayment(first), "outcome"))
                    : Objects.requireNonNull(
                            core.postBatch(
                                    new PostingBatch(first.paymentId() + "+" + credits.size(), credits, splitOff)),
                            "outcome");
        } catch (RuntimeException e) {
            return new BatchOutcome.Whole(new PostingOutcome.InDoubt(e.toString()));
        }
    }

    private static PaymentResult resultOf(Posting posting, PostingOutcome outcome) {
        if (outcome instanceof PostingOutcome.Posted posted) {
            return new PaymentResult(posting.paymentId(), posting.payment(), Status.ACSC, null, posted.coreReference());
        }
        if (outcome instanceof PostingOutcome.Rejected rejected) {
            return unpaid(posting, Status.RJCT, rejected.reason());
        }
        if (outcome instanceof PostingOutcome.NotSent notSent) {
            return unpaid(posting, Status.PDNG, new Problem(ErrorCode.FIN_007, notSent.cause()));
        }
        return unpaid(posting, Status.PDNG, new Problem(ErrorCode.FIN_006, ((PostingOutcome.InDoubt) outcome).cause()));
    }

    private static PaymentResult unpaid(Posting posting, Status status, Problem reason) {
        return new PaymentResult(posting.paymentId(), posting.payment(), status, reason, "");
    }
}
