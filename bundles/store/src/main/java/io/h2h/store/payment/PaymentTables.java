package io.h2h.store.payment;

import com.google.common.collect.Iterables;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.step.PaymentEntry;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.work.WorkKind;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads a file's payments, states and journal.  */
public final class PaymentTables {
    private static final String OF_GROUP = " WHERE file_id = ? AND first_position = ?";

    /** One commit's changes to a group. */
    public record JournalRow(Instant at, String node, long token, List<Change> changes) {}

    private PaymentTables() {}

    public static List<GroupStates> states(Transaction tx, long fileId) {
        return tx.list("SELECT * FROM group_state WHERE file_id = ? ORDER BY first_position", GroupStates::new, fileId);
    }

    public static List<GroupStates> statesOfPart(Transaction tx, long fileId, int part) {
        int from = part * WorkKind.PAYMENTS_PER_PART;
        return tx.list(
                "SELECT * FROM group_state WHERE file_id = ? AND first_position >= ? AND first_position < ? ORDER BY first_position",
                GroupStates::new,
                fileId,
                from,
                from + WorkKind.PAYMENTS_PER_PART);
    }

    public static Tally tally(Transaction tx, long fileId) {
        return new Tally(states(tx, fileId));
    }

    public static GroupStates states(Transaction tx, long fileId, int first) {
        return tx.first("SELECT * FROM group_state" + OF_GROUP, GroupStates::new, fileId, first)
                .orElseThrow();
    }

    static GroupStates lockStates(Transaction tx, long fileId, int first) {
        return tx.first("SELECT * FROM group_state" + OF_GROUP + " FOR UPDATE", GroupStates::new, fileId, first)
                .orElseThrow();
    }

    /** The group that holds a position in the file. */
    public static Optional<GroupStates> groupOf(Transaction tx, long fileId, int position) {
        return tx.first(
                        "SELECT * FROM group_state WHERE file_id = ? AND first_position <= ? ORDER BY first_position DESC LIMIT 1",
                        GroupStates::new,
                        fileId,
                        position)
                .filter(group -> position < group.first() + group.size());
    }

    public static List<StoredPayment> payments(Transaction tx, long fileId, int first) {
        return GroupLayout.unpackPayments(
                tx.first("SELECT payments FROM payment_group" + OF_GROUP, row -> row.getBytes(1), fileId, first)
                        .orElseThrow());
    }

    /** Oldest first. */
    public static List<JournalRow> journal(Transaction tx, long fileId, int first) {
        return tx.list(
                "SELECT * FROM payment_journal" + OF_GROUP + " ORDER BY id",
                row -> new JournalRow(
                        Transaction.instant(row, "at"),
                        row.getString("node"),
                        row.getLong("token"),
                        GroupLayout.unpackChanges(row.getBytes("changes"))),
                fileId,
                first);
    }

    /** Where each payment of a group stands. */
    public static List<PaymentResult> results(Transaction tx, long fileId, int first) {
        return results(tx, fileId, first, payments(tx, fileId, first));
    }

    static List<PaymentResult> results(Transaction tx, long fileId, int first, List<StoredPayment> payments) {
        Change[] last = lastChanges(tx, fileId, first, payments.size());
        String textId = FileIds.text(fileId);
        List<PaymentResult> results = new ArrayList<>(last.length);
        for (int i = 0; i < last.length; i++) {
            results.add(withNewDate(last[i], payments.get(i))
                    .resultFor(
                            PaymentEntry.id(textId, first + i), payments.get(i).submitted()));
        }
        return results;
    }

    static Change[] lastChanges(Transaction tx, long fileId, int first, int size) {
        Change[] last = new Change[size];
        Arrays.fill(last, new Change(0, PaymentState.READY, null, ""));
        journal(tx, fileId, first).forEach(row -> row.changes().forEach(change -> last[change.index()] = change));
        return last;
    }

    /** Results show a payment as submitted, so another value date must be said in words. */
    private static Change withNewDate(Change last, StoredPayment stored) {
        LocalDate date = stored.payment().valueDate();
        LocalDate asked = stored.submitted().valueDate();
        if (date.equals(asked) || !last.state().isPaid() || last.reason() != null) {
            return last;
        }
        Problem moved = new Problem(ErrorCode.VAL_023, "Its value date is " + date + ", not " + asked + ".");
        return new Change(last.index(), last.state(), moved, last.note());
    }

    /** The first position of each group, in file order. */
    public static List<Integer> groups(Transaction tx, long fileId) {
        return tx.list(
                "SELECT first_position FROM group_state WHERE file_id = ? ORDER BY 1", row -> row.getInt(1), fileId);
    }

    /** All of a file's payments, read a group at a time while the transaction is open. */
    public static Iterable<PaymentResult> results(Transaction tx, long fileId) {
        return Iterables.concat(Iterables.transform(groups(tx, fileId), first -> results(tx, fileId, first)));
    }
}
