package io.h2h.review;

import io.h2h.host.operator.Reviews.Period;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables.JournalRow;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the journal says of a paid payment. The provider is null if a restore forgot the intent. */
record RecordedPosting(
        String reference, Instant at, @Nullable String provider) {
    /** A group's paid payments, by position in the file. */
    static Map<Integer, RecordedPosting> of(int first, List<JournalRow> journal) {
        Map<Integer, String> providers = new HashMap<>();
        Map<Integer, RecordedPosting> paid = new TreeMap<>();
        for (JournalRow row : journal) {
            for (Change change : row.changes()) {
                if (change.state() == PaymentState.SENDING) {
                    providers.put(change.index(), change.provider());
                } else if (change.state().isPaid()) {
                    paid.putIfAbsent(
                            first + change.index(),
                            new RecordedPosting(change.note(), row.at(), providers.get(change.index())));
                }
            }
        }
        return paid;
    }

    boolean belongsIn(Period period, String ofProvider) {
        return !at.isBefore(period.from())
                && !at.isAfter(period.until())
                && (provider == null || provider.equals(ofProvider));
    }

    /** A reference is DATE/ID or a bare id. Ids may repeat from day to day, so dates count where both have one. */
    boolean hasReference(String other) {
        return (reference.contains("/") && other.contains("/"))
                ? reference.equals(other)
                : transactionId(reference).equals(transactionId(other));
    }

    private static String transactionId(String reference) {
        return reference.substring(reference.indexOf('/') + 1).strip();
    }
}
