package io.h2h.store.event;

import io.h2h.store.Transaction;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import java.util.BitSet;
import java.util.List;

/** Writes payments' events in the transaction of their facts. An event that has no channel is not kept. */
public final class Outbox {
    public static final String PAYMENT_POSTED = "PAYMENT_POSTED";
    public static final String PAYMENT_REJECTED = "PAYMENT_REJECTED";
    public static final String PAYMENT_SETTLED = "PAYMENT_SETTLED";
    public static final String PAYMENT_RETURNED = "PAYMENT_RETURNED";

    /** The name of the channel that leads to the clearing system. No other is trusted with its instructions. */
    public static final String CLEARING = "clearing";

    private static final String INSTRUCT = """
            INSERT INTO event_outbox (file_id, first_position, channel, event_code, payments, clearing)
            SELECT ?, ?, channel, event_code, ?, channel = '%2$s' FROM event_channel_def WHERE event_code = '%1$s'
            UNION ALL SELECT ?, ?, '', '%1$s', ?, true
            WHERE NOT EXISTS (SELECT FROM event_channel_def WHERE event_code = '%1$s' AND channel = '%2$s')""".formatted(PAYMENT_POSTED, CLEARING);

    private Outbox() {}

    /** Whether payments to other banks have a way to the clearing system. */
    public static boolean hasClearingChannel(Transaction tx) {
        return tx.first(
                        "SELECT FROM event_channel_def WHERE event_code = ? AND channel = ?",
                        row -> true,
                        PAYMENT_POSTED,
                        CLEARING)
                .isPresent();
    }

    /** Adds an event that instructs nobody for each of these payments of a group. */
    public static void tell(Transaction tx, long fileId, int first, String code, BitSet payments) {
        if (!payments.isEmpty()) {
            tx.later("""
                    INSERT INTO event_outbox (file_id, first_position, channel, event_code, payments)
                    SELECT ?, ?, channel, event_code, ? FROM event_channel_def WHERE event_code = ?""", fileId, first, payments.toByteArray(), code);
        }
    }

    /** Adds the events of the changes that made payments final. */
    public static void add(Transaction tx, long fileId, int first, List<Change> changes) {
        BitSet posted = new BitSet();
        BitSet clearing = new BitSet();
        BitSet rejected = new BitSet();
        for (Change change : changes) {
            if (change.state() == PaymentState.REJECTED) {
                rejected.set(change.index());
            } else if (change.state().isPaid()) {
                posted.set(change.index());
                clearing.set(change.index(), change.state() == PaymentState.SETTLING);
            }
        }
        if (clearing.isEmpty()) {
            tell(tx, fileId, first, PAYMENT_POSTED, posted);
        } else {
            instruct(tx, fileId, first, posted, clearing);
        }
        tell(tx, fileId, first, PAYMENT_REJECTED, rejected);
    }

    /** With no channel to clearing, its instructions are kept under the empty one. */
    private static void instruct(Transaction tx, long fileId, int first, BitSet posted, BitSet clearing) {
        tx.later(INSTRUCT, fileId, first, posted.toByteArray(), fileId, first, clearing.toByteArray());
    }
}
