package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.h2h.api.Payment;
import io.h2h.api.banking.BatchBooking;
import io.h2h.store.payment.StoredPayment;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decides which of a group's payments share a request. */
final class Batches {
    /** {@code section} counts the file's own batches within the group. */
    private record Debit(int section, String accountId, String currency, LocalDate valueDate) {}

    private Batches() {}

    /** The indexes for each request, in the order of the first of each. {@code due} is in ascending order. */
    static List<int[]> of(List<StoredPayment> payments, int[] due, BatchBooking booking) {
        List<int[]> requests = new ArrayList<>();
        Map<Debit, List<Integer>> credits = new HashMap<>();
        int section = 0;
        int seen = 0;
        for (int index : due) {
            StoredPayment stored = payments.get(index);
            if (!booking.allows(stored.payment())) {
                requests.add(new int[] {index});
                continue;
            }
            for (; seen < index; seen++) {
                Payment one = payments.get(seen).submitted();
                section += BatchBooking.inOneBatch(one, payments.get(seen + 1).submitted()) ? 0 : 1;
            }
            Debit debit = new Debit(
                    section,
                    requireNonNull(stored.routing()).debitAccountId(),
                    stored.payment().currency(),
                    stored.payment().valueDate());
            credits.computeIfAbsent(debit, unused -> new ArrayList<>()).add(index);
        }
        if (!credits.isEmpty()) {
            credits.values()
                    .forEach(all -> Lists.partition(all, booking.maxCredits())
                            .forEach(some -> requests.add(Ints.toArray(some))));
            requests.sort(Comparator.comparingInt(indexes -> indexes[0]));
        }
        return requests;
    }
}
