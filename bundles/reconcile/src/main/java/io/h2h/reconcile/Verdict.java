package io.h2h.reconcile;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Payment;
import io.h2h.host.operator.ClearingNotices.Result;
import io.h2h.host.step.Routing;
import io.h2h.store.Transaction;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.History;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;

/** What a notice comes to, given its payment's past. The sentence says why it is not recorded. */
record Verdict(Result result, String sentence) {
    private static final Verdict SETTLED = new Verdict(Result.SETTLED, "");
    private static final Verdict RETURNED = new Verdict(Result.RETURNED, "");
    private static final Verdict REPEATED = new Verdict(Result.REPEATED, "");
    private static final Verdict WAITING = new Verdict(Result.WAITING, "");

    static Verdict on(Notice notice, StoredPayment stored, History history, int index) {
        Payment payment = stored.payment();
        Routing routing = stored.routing();
        if (payment.amount().compareTo(notice.amount()) != 0
                || !payment.currency().equals(notice.currency())) {
            return new Verdict(
                    Result.REFUSED, "The payment is for " + payment.amount() + " " + payment.currency() + ".");
        }
        if (routing != null && routing.ownBank()) {
            return new Verdict(
                    Result.REFUSED, "The payment is to an account at this bank, and never went to clearing.");
        }
        Change last = history.last(index);
        if (history.posting(index) == null) {
            return last.state() == PaymentState.SENDING || last.state() == PaymentState.IN_DOUBT
                    ? WAITING
                    : new Verdict(Result.CONFLICT, "Here it is " + last.state() + ", and was never posted.");
        }
        if (history.isReturned(index)) {
            return onReturned(notice, last.note());
        }
        if (notice.keptAt() != null && requireNonNull(history.sentAt(index)).isAfter(notice.keptAt())) {
            return new Verdict(Result.CONFLICT, "It was sent to the core again after this notice came.");
        }
        if (notice.isReturn()) {
            return RETURNED;
        }
        return history.isSettled(index) ? REPEATED : SETTLED;
    }

    private static Verdict onReturned(Notice notice, String refund) {
        if (!notice.isReturn()) {
            return new Verdict(Result.OVERTAKEN, "It has been returned, and stays so.");
        }
        return Transaction.storable(notice.refund()).equals(refund)
                ? REPEATED
                : new Verdict(
                        Result.CONFLICT,
                        "It was returned with refund " + refund + ", so the partner may have been credited twice.");
    }
}
