package io.h2h.store.event;

import io.h2h.api.report.Status;
import io.h2h.store.Transaction;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import java.util.BitSet;
import java.util.List;

/** Writes payments' events in the transaction of their facts. An event that has no channel is not kept. */
public final class Outbox {
    public static final String PAYMENT_POSTED = "PAYMENT_POSTED";
    public static final String PAYMENT_REJECTED = "PAYMENT_REJECTED";

    private Outbox() {}

    /** Whether payments to other banks have a way to the clearing system. */
    public static boolean hasClearingChannel(Transaction tx) {
        return tx.first("SELECT FROM event_channel_def WHERE event_code = ? LIMIT 1", row -> true, PAYMENT_POSTED)
                .isPresent();
    }

    /** Adds the events of the changes that made payments final. */
    public static void add(Transaction tx, long fileId, int first, List<Change> changes) {
        BitSet posted = new BitSet();
        BitSet clearing = new BitSet();
        BitSet rejected = new BitSet();
        for (Change change : changes) {
            if (change.state() == PaymentState.REJECTED) {
                rejected.set(change.index());
            } else if (change.state().status() != Status.PDNG) {
                posted.set(change.index());
                clearing.set(change.index(), change.state() == PaymentState.SETTLING);
            }
        }
        if (posted.isEmpty() && rejected.isEmpty()) {
            return;
        }
        tx.update(
                """
                INSERT INTO event_outbox (channel, event_code, file_id, first_position, payments, clearing)
                SELECT coalesce(d.channel, ''), e.code, ?, ?, CASE WHEN d.channel IS NULL THEN e.clearing ELSE e.payments END,
                    length(e.clearing) > 0
                FROM (VALUES (?, ?::bytea, ?::bytea), (?, ?::bytea, ''::bytea)) e (code, payments, clearing)
                LEFT JOIN event_channel_def d ON d.event_code = e.code
                WHERE length(e.payments) > 0 AND (d.channel IS NOT NULL OR length(e.clearing) > 0)""",
                fileId,
                first,
                PAYMENT_POSTED,
                posted.toByteArray(),
                clearing.toByteArray(),
                PAYMENT_REJECTED,
                rejected.toByteArray());
    }
}
