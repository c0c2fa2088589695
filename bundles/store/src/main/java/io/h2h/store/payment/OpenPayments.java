package io.h2h.store.payment;

import static java.util.Objects.requireNonNull;

import io.h2h.store.Transaction;
import io.h2h.store.node.NodeTable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the payments that are not final. It looks only at open files, so history costs nothing. */
public final class OpenPayments {
    /** A group, by its file and its first position. */
    public record Group(long fileId, int first, String partnerId) {}

    private record Intent(int number, PaymentTables.JournalRow row, Change change) {}

    private OpenPayments() {}

    /** A query for the {@code file_id}, {@code first_position} and {@code position} of each payment in a state. */
    public static String positionsQuery(PaymentState state) {
        return "SELECT file_id, first_position, first_position + i AS position FROM (" + groupsQuery(state)
                + ") g, generate_series(0, length(states) - 1) i WHERE get_byte(states, i) = " + state.code();
    }

    /** The next group that has a payment in a state, in one file or in any. */
    public static Optional<Group> nextGroup(
            Transaction tx, PaymentState state, @Nullable Long fileId, @Nullable Group after) {
        long afterFile = after == null ? 0 : after.fileId();
        return tx.first(
                groupsQuery(state)
                        + " AND f.id BETWEEN ? AND ? AND (s.file_id, s.first_position) > (?, ?) ORDER BY 1, 2 LIMIT 1",
                row -> new Group(row.getLong(1), row.getInt(2), row.getString(3)),
                fileId == null ? afterFile : fileId,
                fileId == null ? Long.MAX_VALUE : fileId,
                afterFile,
                after == null ? -1 : after.first());
    }

    /** Empty if there is no such payment. */
    public static Optional<Group> groupOf(Transaction tx, PaymentId id) {
        return PaymentTables.groupOf(tx, id.fileId(), id.position())
                .flatMap(states -> tx.first(
                        "SELECT partner_id FROM payment_file WHERE id = ?",
                        row -> new Group(id.fileId(), states.first(), row.getString(1)),
                        id.fileId()));
    }

    /** A group's doubts, by position in the file. */
    public static SortedMap<Integer, Doubt> doubts(Transaction tx, Group group) {
        List<PaymentTables.JournalRow> journal = PaymentTables.journal(tx, group.fileId(), group.first());
        Map<Integer, Intent> intents = new HashMap<>();
        Map<Integer, Instant> givenUp = new HashMap<>();
        Map<Integer, String> causes = new HashMap<>();
        for (int number = 0; number < journal.size(); number++) {
            PaymentTables.JournalRow row = journal.get(number);
            for (Change change : row.changes()) {
                int index = change.index();
                if (change.state() == PaymentState.IN_DOUBT) {
                    causes.put(index, change.note());
                    if (requireNonNull(intents.get(index)).row().token() == row.token()) {
                        givenUp.putIfAbsent(index, row.at());
                    }
                } else {
                    causes.remove(index);
                    givenUp.remove(index);
                    if (change.state() == PaymentState.SENDING) {
                        intents.put(index, new Intent(number, row, change));
                    }
                }
            }
        }
        SortedMap<Integer, Doubt> doubts = new TreeMap<>();
        if (!causes.isEmpty()) {
            List<StoredPayment> payments = PaymentTables.payments(tx, group.fileId(), group.first());
            List<NodeTable.Node> nodes = NodeTable.all(tx);
            causes.forEach((index, cause) -> {
                Intent intent = requireNonNull(intents.get(index));
                PaymentId id = new PaymentId(group.fileId(), group.first() + index);
                Instant quietSince = givenUp.containsKey(index) ? givenUp.get(index) : deathOf(intent, nodes);
                doubts.put(
                        id.position(),
                        new Doubt(
                                id,
                                payments.get(index),
                                intent.number(),
                                intent.change().provider(),
                                intent.change().batchId(),
                                intent.row().node(),
                                intent.row().at(),
                                cause,
                                quietSince));
            });
        }
        return doubts;
    }

    /** A node that made an intent after it was confirmed dead was not dead. */
    private static @Nullable Instant deathOf(Intent intent, List<NodeTable.Node> nodes) {
        for (NodeTable.Node node : nodes) {
            Instant deadAt = node.deadAt();
            if (node.id().equals(intent.row().node())
                    && deadAt != null
                    && deadAt.isAfter(intent.row().at())) {
                return deadAt;
            }
        }
        return null;
    }

    private static String groupsQuery(PaymentState state) {
        return """
                SELECT s.file_id, s.first_position, f.partner_id, s.states
                FROM payment_file f, LATERAL (SELECT * FROM group_state WHERE file_id = f.id OFFSET 0) s
                WHERE f.state IN ('SCREENING', 'POSTING', 'PENDING') AND position('%c'::bytea IN s.states) > 0""".formatted((char) state.code());
    }
}
