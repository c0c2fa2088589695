package io.h2h.review;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.h2h.api.Payment;
import io.h2h.host.operator.ReviewQueue.Depth;
import io.h2h.host.operator.ReviewQueue.Filter;
import io.h2h.host.operator.ReviewQueue.Item;
import io.h2h.host.operator.ReviewQueue.Kind;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.Doubt;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Held payments and doubts as items of the queue. */
final class WaitingPayments {
    private static final String OF_OPEN_FILES = """
             FROM payment_file f, LATERAL (SELECT * FROM group_state WHERE file_id = f.id ORDER BY first_position OFFSET 0) s
            WHERE f.state IN ('SCREENING', 'POSTING', 'PENDING')
            """;

    /** A group that has some, with what the queue says of its file. */
    record Source(Group group, String fileName, Instant receivedAt) {}

    /** The latest time that a payment was held: the number of that journal row, from 1, and the reason. */
    record Hold(int number, String reason) {}

    private WaitingPayments() {}

    /** In the order of the queue, from the group that has the given position. */
    static List<Source> groups(Transaction tx, PaymentId from, long lastFile, Filter filter, int limit) {
        return tx.list(
                "SELECT f.id, s.first_position, f.partner_id, f.name, f.received_at" + OF_OPEN_FILES + """
                AND (position(?::bytea IN s.states) > 0 OR position(?::bytea IN s.states) > 0)
                AND f.id BETWEEN ? AND ? AND (f.id > ? OR s.first_position + length(s.states) > ?)
                AND f.partner_id = coalesce(?::text, f.partner_id) ORDER BY 1, 2 LIMIT ?""",
                row -> new Source(
                        new Group(row.getLong(1), row.getInt(2), row.getString(3)),
                        row.getString(4),
                        Transaction.instant(row, "received_at")),
                letterOf(filter.kind() == Kind.DOUBT ? Kind.DOUBT : Kind.HELD),
                letterOf(filter.kind() == Kind.HELD ? Kind.HELD : Kind.DOUBT),
                from.fileId(),
                lastFile,
                from.fileId(),
                from.position(),
                filter.partnerId(),
                limit);
    }

    static Depth depth(Transaction tx, Kind kind) {
        return tx.first(
                        "SELECT sum(length(s.states) - length(replace(encode(s.states, 'escape'), ?, ''))) AS waiting,"
                                + " min(f.received_at) AS oldest" + OF_OPEN_FILES
                                + "AND position(?::bytea IN s.states) > 0",
                        row -> StoredQueue.depth(kind, row),
                        letterOf(kind),
                        letterOf(kind))
                .orElseThrow();
    }

    /** The transaction must see no change while it lasts. */
    static SortedMap<Integer, Item> items(Transaction tx, Source source) {
        Group group = source.group();
        GroupStates states = PaymentTables.states(tx, group.fileId(), group.first());
        List<StoredPayment> payments = PaymentTables.payments(tx, group.fileId(), group.first());
        int[] waiting = states.indexesWhere(state -> state == PaymentState.HELD || state == PaymentState.IN_DOUBT);
        Supplier<Map<Integer, Hold>> holds = Suppliers.memoize(() -> holds(tx, group));
        Supplier<Map<Integer, Doubt>> doubts = Suppliers.memoize(() -> OpenPayments.doubts(tx, group));
        Map<ProposalTables.Covered, Long> proposals = ProposalTables.openOn(tx, group);
        SortedMap<Integer, Item> items = new TreeMap<>();
        for (int index : waiting) {
            int position = group.first() + index;
            Doubt doubt = states.get(index) == PaymentState.IN_DOUBT
                    ? requireNonNull(doubts.get().get(position))
                    : null;
            Hold hold =
                    doubt == null ? requireNonNull(holds.get().get(position)) : new Hold(doubt.intent(), doubt.cause());
            String id = new PaymentId(group.fileId(), position).toString();
            Payment payment = payments.get(index).payment();
            Long proposal = proposals.get(new ProposalTables.Covered(position, doubt == null, hold.number()));
            items.put(
                    position,
                    new Item(
                            doubt == null ? Kind.HELD : Kind.DOUBT,
                            id,
                            new CaseId(id, (doubt == null ? "HELD" : "DOUBT") + hold.number()).toString(),
                            FileIds.text(group.fileId()),
                            source.fileName(),
                            group.partnerId(),
                            source.receivedAt(),
                            payment.reference(),
                            payment.creditor().name(),
                            payment.amount(),
                            payment.currency(),
                            hold.reason(),
                            proposal));
        }
        return items;
    }

    /** By position in the file. */
    static Map<Integer, Hold> holds(Transaction tx, Group group) {
        Map<Integer, Hold> holds = new HashMap<>();
        int number = 0;
        for (PaymentTables.JournalRow row : PaymentTables.journal(tx, group.fileId(), group.first())) {
            number++;
            for (Change change : row.changes()) {
                if (change.state() == PaymentState.HELD) {
                    holds.put(group.first() + change.index(), new Hold(number, change.explanation()));
                }
            }
        }
        return holds;
    }

    /** As {@link PaymentState} stores it. */
    private static String letterOf(Kind kind) {
        return kind == Kind.HELD ? "H" : "D";
    }
}
