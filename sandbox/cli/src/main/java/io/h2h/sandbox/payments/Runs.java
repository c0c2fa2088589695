package io.h2h.sandbox.payments;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts payments into runs that share debit account and date, as a message or a batch must. */
final class Runs {
    private final Iterator<PaymentOrder> payments;
    private final int maxSize;
    private @Nullable PaymentOrder next;

    Runs(Iterable<PaymentOrder> payments, int maxSize) {
        this.payments = payments.iterator();
        this.maxSize = maxSize;
        advance();
    }

    /** Empty after the last. */
    List<PaymentOrder> next() {
        List<PaymentOrder> run = new ArrayList<>();
        while (next != null && run.size() < maxSize && (run.isEmpty() || belongTogether(run.get(0), next))) {
            run.add(next);
            advance();
        }
        return run;
    }

    private static boolean belongTogether(PaymentOrder first, PaymentOrder other) {
        return first.debitAccount().equals(other.debitAccount())
                && first.valueDate().equals(other.valueDate());
    }

    private void advance() {
        next = payments.hasNext() ? payments.next() : null;
    }
}
