package io.h2h.core.meter;

import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** One partner's postings through one provider. */
public final class PostingMeter {
    static final List<String> OUTCOMES = List.of("posted", "rejected", "in_doubt", "not_sent");
    private static final int ONE_IN = 16;

    private final Histogram latency;
    private final List<LongAdder> outcomes;

    PostingMeter(Histogram latency, List<LongAdder> outcomes) {
        this.latency = latency;
        this.outcomes = outcomes;
    }

    /** By the payment's place in its group, so that the smallest file is timed too. */
    public static boolean isTimed(int index) {
        return index % ONE_IN == 0;
    }

    public void answeredSince(long startNanos) {
        latency.add(System.nanoTime() - startNanos);
    }

    public void count(List<Change> answers) {
        int[] counts = new int[OUTCOMES.size()];
        for (Change answer : answers) {
            counts[placeOf(answer.state())]++;
        }
        for (int i = 0; i < counts.length; i++) {
            outcomes.get(i).add(counts[i]);
        }
    }

    private static int placeOf(PaymentState outcome) {
        if (outcome.isPaid()) {
            return 0;
        }
        if (outcome == PaymentState.REJECTED) {
            return 1;
        }
        return outcome == PaymentState.IN_DOUBT ? 2 : 3;
    }
}
