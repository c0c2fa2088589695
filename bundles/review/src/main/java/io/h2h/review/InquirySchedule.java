package io.h2h.review;

import com.google.common.collect.ImmutableMap;
import io.h2h.store.Transaction;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** When each doubt is next asked about: after a quarter of its age, at least 2 s and at most 5 min. Nodes share it. */
final class InquirySchedule {
    private static final int MOST_IN_A_ROUND = 500;

    private InquirySchedule() {}

    /** The positions that are due, under the first payment of their group. Their next turn is set already. */
    static Map<PaymentId, List<Integer>> takeDue(Transaction tx) {
        boolean myTurn = tx.planningAfresh()
                .first(
                        "SELECT pg_try_advisory_xact_lock(hashtextextended('inquiries', 0))," + Transaction.IMPATIENT,
                        row -> row.getBoolean(1))
                .orElseThrow();
        if (!myTurn) {
            return Map.of();
        }
        tx.update("WITH open AS MATERIALIZED (" + OpenPayments.positionsQuery(PaymentState.IN_DOUBT) + """
                ), settled AS (
                    DELETE FROM doubt_inquiry i
                    WHERE NOT EXISTS (SELECT FROM open o WHERE o.file_id = i.file_id AND o.position = i.position))
                INSERT INTO doubt_inquiry (file_id, first_position, position) SELECT * FROM open ON CONFLICT DO NOTHING""");
        return tx
                .list(
                        """
                        UPDATE doubt_inquiry SET due_at = now() + least(greatest((now() - since) / 4, interval '2 s'), interval '5 min')
                        WHERE (file_id, position) IN (
                            SELECT file_id, position FROM doubt_inquiry WHERE due_at <= now()
                            ORDER BY due_at, file_id, position LIMIT ? FOR UPDATE SKIP LOCKED)
                        RETURNING file_id, first_position, position""",
                        row -> Map.entry(new PaymentId(row.getLong(1), row.getInt(2)), row.getInt(3)),
                        MOST_IN_A_ROUND)
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    /** Keeps an answer for operators, and brings the next turn forward to a time at which it would count. */
    static void note(Transaction tx, PaymentId id, String answer, @Nullable Instant again) {
        tx.update("""
                UPDATE doubt_inquiry SET answer = ?, due_at = least(due_at, ?::timestamptz) WHERE (file_id, position) IN (
                    SELECT file_id, position FROM doubt_inquiry WHERE file_id = ? AND position = ? FOR UPDATE SKIP LOCKED)
                AND""" + Transaction.IMPATIENT + "IS NOT NULL", answer, again, id.fileId(), id.position());
    }

    /** For when something has happened that may let doubts be settled. */
    static void wakeAll(Transaction tx) {
        tx.lock("inquiries");
        tx.update("UPDATE doubt_inquiry SET due_at = now(), since = now()");
    }

    /** By position. */
    static Map<Integer, String> answers(Transaction tx, OpenPayments.Group group) {
        return ImmutableMap.copyOf(tx.list(
                "SELECT position, answer FROM doubt_inquiry WHERE file_id = ? AND first_position = ?",
                row -> Map.entry(row.getInt(1), row.getString(2)),
                group.fileId(),
                group.first()));
    }
}
