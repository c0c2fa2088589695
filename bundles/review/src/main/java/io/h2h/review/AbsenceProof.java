package io.h2h.review;

import io.h2h.host.operator.Reviews.Period;
import io.h2h.store.Transaction;
import io.h2h.store.payment.Extract;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Checks the operator's word that an extract holds all of one provider's postings in a period. */
record AbsenceProof(Transaction tx, Extract extract, Period period, String provider) {
    /** The provider named, or else that of all open doubts; empty if there is neither. */
    static Optional<String> providerOf(Desk desk, Transaction tx, Period period) {
        if (period.provider() != null) {
            return Optional.of(period.provider());
        }
        Set<String> providers = new TreeSet<>();
        desk.visitGroups(PaymentState.IN_DOUBT, null, group -> {
            OpenPayments.doubts(tx, group).values().forEach(doubt -> providers.add(doubt.provider()));
            return true;
        });
        if (providers.size() > 1) {
            throw new IllegalArgumentException("The open doubts are with the providers " + String.join(", ", providers)
                    + ". Say with --provider whose extract this is. Nothing was changed.");
        }
        return providers.stream().findFirst();
    }

    /** Why no absence from the extract counts. */
    Optional<String> objection(boolean contradicted, Set<String> providersOfRows) {
        if (contradicted) {
            return Optional.of("The extract has CONFLICT or UNKNOWN rows, so an absence from it proves nothing.");
        }
        if (period.provider() == null && !Set.of(provider).containsAll(providersOfRows)) {
            return Optional.of("The extract has another provider's postings. Say with --provider whose it is.");
        }
        return extract.rows() == 0 ? anyMissing().map(why -> "The extract has no rows. " + why) : Optional.empty();
    }

    /** Why no absence of this group's doubts counts. */
    Optional<String> objectionFor(Group group) {
        return missing(new PaymentId(group.fileId(), group.first()));
    }

    private Optional<String> anyMissing() {
        List<PaymentId> groups = groupsChangedAfter(new PaymentId(-1, 0));
        while (!groups.isEmpty()) {
            for (PaymentId first : groups) {
                Optional<String> missing = missing(first);
                if (missing.isPresent()) {
                    return missing;
                }
            }
            groups = groupsChangedAfter(groups.get(groups.size() - 1));
        }
        return Optional.empty();
    }

    private List<PaymentId> groupsChangedAfter(PaymentId last) {
        return tx.list(
                """
                SELECT DISTINCT file_id, first_position FROM payment_journal
                WHERE (file_id, first_position) > (?, ?) AND at BETWEEN ?::timestamptz AND ?::timestamptz
                ORDER BY 1, 2 LIMIT 100""",
                row -> new PaymentId(row.getLong(1), row.getInt(2)),
                last.fileId(),
                last.position(),
                period.from().toString(),
                period.until().toString());
    }

    private Optional<String> missing(PaymentId first) {
        return RecordedPosting.of(first.position(), PaymentTables.journal(tx, first.fileId(), first.position()))
                .entrySet()
                .stream()
                .filter(paid -> paid.getValue().belongsIn(period, provider))
                .map(paid -> new PaymentId(first.fileId(), paid.getKey()))
                .filter(id -> !extract.has(id))
                .findFirst()
                .map(id -> "The extract lacks " + id + ", paid in the period, so an absence from it proves nothing.");
    }
}
