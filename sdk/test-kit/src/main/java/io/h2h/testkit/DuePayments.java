package io.h2h.testkit;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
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
        for (int position = results.size(); position < payments.size(); position++) {
            Payment payment = payments.get(position);
            Posting posting = new Posting(
                    PaymentEntry.id(StepRun.FILE_ID, position),
                    payment.debtor().account(),
                    payment.creditor().account(),
                    payment);
            results.add(resultOf(posting, attempt(core, posting)));
        }
    }

    @Override
    public List<PaymentResult> results() {
        return List.copyOf(results);
    }

    private static PostingOutcome attempt(CoreBankingIntegration core, Posting posting) {
        try {
            return Objects.requireNonNull(core.postPayment(posting), "outcome");
        } catch (RuntimeException e) {
            return new PostingOutcome.InDoubt(e.toString());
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
