package io.h2h.store.payment;

import io.h2h.api.report.Status;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How many of a file's payments are in each state. */
public final class Tally {
    private final long[] counts = new long[PaymentState.values().length];

    @SuppressWarnings("EnumOrdinal") // Counted once for each payment, and never stored.
    Tally(List<GroupStates> groups) {
        for (GroupStates group : groups) {
            for (int i = 0; i < group.size(); i++) {
                counts[group.get(i).ordinal()]++;
            }
        }
    }

    @SuppressWarnings("EnumOrdinal")
    public long count(PaymentState state) {
        return counts[state.ordinal()];
    }

    /** Only the statuses that occur. */
    public Map<Status, Long> byStatus() {
        Map<Status, Long> byStatus = new EnumMap<>(Status.class);
        for (PaymentState state : PaymentState.values()) {
            if (count(state) > 0) {
                byStatus.merge(state.status(), count(state), Long::sum);
            }
        }
        return byStatus;
    }

    public long total() {
        return Arrays.stream(counts).sum();
    }

    public Status status() {
        return Status.ofGroup(byStatus().keySet());
    }

    /** Such as "PART (98 ACSC, 2 RJCT)". */
    @Override
    public String toString() {
        return byStatus().entrySet().stream()
                .map(e -> e.getValue() + " " + e.getKey())
                .collect(Collectors.joining(", ", status() + " (", ")"));
    }
}
