package io.h2h.search;

import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.Search.Hit;
import io.h2h.host.partner.Page;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fills one page with payments, from one snapshot. The page ends early once enough groups have been unpacked. */
final class PaymentFinder {

    /** In payments unpacked: once there is something to show, and while there is nothing. */
    private static final int QUICK_EFFORT = 30_000;

    private static final int MAX_EFFORT = 5_000_000;
    /** Fetching a group costs about as much as unpacking this many payments. */
    private static final int EFFORT_PER_GROUP = 400;

    private static final int CANDIDATES = 1000;

    private static final String CANDIDATE_GROUPS =
            "SELECT * FROM (SELECT file_id, first_position FROM search_filter WHERE " + GroupFilter.MAY_HAVE + """

                UNION ALL
                SELECT s.file_id, s.first_position FROM search_backlog b, LATERAL (
                    SELECT * FROM group_state WHERE file_id = b.file_id AND first_position >= b.next_position OFFSET 0) s
                WHERE b.next_position IS NOT NULL) g
            WHERE file_id < ? OR (file_id = ? AND first_position >= ?)
            ORDER BY file_id + 0 DESC, first_position LIMIT ?""";

    private final Transaction tx;
    private final int limit;
    private final List<Hit> hits = new ArrayList<>();
    private long effort;
    private @Nullable PaymentId next;

    PaymentFinder(Transaction tx, int limit) {
        this.tx = tx;
        this.limit = limit;
    }

    /** From a payment on, or with null from the newest file. */
    Page<Hit> having(Term term, @Nullable PaymentId from) {
        PaymentId start = from == null ? new PaymentId(Long.MAX_VALUE, 0) : from;
        int startGroup = PaymentTables.groupOf(tx, start.fileId(), start.position())
                .map(GroupStates::first)
                .orElse(start.position());
        List<PaymentId> groups = candidates(term, start.fileId(), startGroup);
        while (!groups.isEmpty()) {
            for (PaymentId group : groups) {
                if (endsBefore(group)) {
                    return page();
                }
                List<StoredPayment> payments = PaymentTables.payments(tx, group.fileId(), group.position());
                effort += EFFORT_PER_GROUP + payments.size();
                take(
                        group,
                        IntStream.range(0, payments.size())
                                .filter(index -> term.isIn(payments.get(index)))
                                .toArray(),
                        start);
            }
            PaymentId last = groups.get(groups.size() - 1);
            groups = groups.size() < CANDIDATES ? List.of() : candidates(term, last.fileId(), last.position() + 1);
        }
        return page();
    }

    /** One file's, from a payment on. */
    Page<Hit> inFile(PaymentId start, @Nullable Status status) {
        for (GroupStates states : PaymentTables.states(tx, start.fileId())) {
            if (states.first() + states.size() <= start.position()) {
                continue;
            }
            int[] indexes = states.indexesWhere(state -> status == null || state.status() == status);
            PaymentId group = new PaymentId(start.fileId(), states.first());
            if (indexes.length > 0 && endsBefore(group)) {
                break;
            }
            take(group, indexes, start);
        }
        return page();
    }

    /** Empty if there is no such payment. */
    Page<Hit> exactly(PaymentId id) {
        PaymentTables.groupOf(tx, id.fileId(), id.position())
                .ifPresent(group ->
                        take(new PaymentId(id.fileId(), group.first()), new int[] {id.position() - group.first()}, id));
        return page();
    }

    private List<PaymentId> candidates(Term term, long fileId, int first) {
        String mask = GroupFilter.mask(term.hash());
        return tx.list(
                CANDIDATE_GROUPS,
                row -> new PaymentId(row.getLong(1), row.getInt(2)),
                GroupFilter.selector(term.hash()),
                mask,
                mask,
                fileId,
                fileId,
                first,
                CANDIDATES);
    }

    private boolean endsBefore(PaymentId group) {
        if (next == null && effort >= (hits.isEmpty() ? MAX_EFFORT : QUICK_EFFORT)) {
            next = group;
        }
        return next != null;
    }

    private void take(PaymentId group, int[] indexes, PaymentId start) {
        int skipped = group.fileId() == start.fileId() ? start.position() - group.position() : 0;
        int[] wanted = Arrays.stream(indexes).filter(index -> index >= skipped).toArray();
        int taken = Math.min(wanted.length, limit - hits.size());
        if (taken < wanted.length) {
            next = new PaymentId(group.fileId(), group.position() + wanted[taken]);
        }
        // The payments of a purged file outlive its row for a moment.
        Optional<StoredFile> file = taken == 0 ? Optional.empty() : FileTable.find(tx, group.fileId());
        if (file.isEmpty()) {
            return;
        }
        Arrival arrival = file.get().arrival();
        GroupStates states = PaymentTables.states(tx, group.fileId(), group.position());
        List<PaymentResult> results = PaymentTables.results(tx, group.fileId(), group.position());
        effort += EFFORT_PER_GROUP + results.size();
        for (int index : Arrays.copyOf(wanted, taken)) {
            hits.add(new Hit(
                    file.get().textId(),
                    arrival.partnerId(),
                    arrival.receivedAt(),
                    states.get(index).name(),
                    results.get(index)));
        }
    }

    private Page<Hit> page() {
        return new Page<>(hits, next == null ? null : next.toString());
    }
}
