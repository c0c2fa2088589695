package io.h2h.api.banking;

import java.math.BigDecimal;
import java.util.List;

/**
 * One debit with many credits. They share the debit account, the currency and the value date.
 *
 * @param id to be left on the debit, as each payment's id is on its credit; at most {@link #MAX_ID_CHARS} long
 * @param splitOff whether it is a part of a batch that was answered with {@link BatchOutcome.Split}
 */
public record PostingBatch(String id, List<Posting> credits, boolean splitOff) {
    public static final int MAX_ID_CHARS = 28;

    public PostingBatch {
        credits = List.copyOf(credits);
        if (credits.isEmpty()) {
            throw new IllegalArgumentException("A batch needs a credit");
        }
    }

    public String debitAccountId() {
        return credits.get(0).debitAccountId();
    }

    /** The amount of the debit. */
    public BigDecimal total() {
        BigDecimal total = BigDecimal.ZERO;
        for (Posting credit : credits) {
            total = total.add(credit.payment().amount());
        }
        return total;
    }

    /** Safe to log. */
    @Override
    public String toString() {
        return "PostingBatch[" + id + "]";
    }
}
