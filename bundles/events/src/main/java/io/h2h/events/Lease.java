package io.h2h.events;

import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.UUID;

/**
 * One relay's right to a channel. It fences nothing: a relay that lost it unawares repeats one batch, which at least
 * once allows. A frozen node loses its locks within seconds.
 */
final class Lease {
    private static final Duration TERM = Duration.ofSeconds(5);
    private static final String UNLESS_LOCKED =
            " FOR UPDATE SKIP LOCKED) AND " + Transaction.IMPATIENT + " IS NOT NULL";
    private static final String IF_HELD =
            " WHERE channel = (SELECT channel FROM event_relay WHERE holder = ?" + UNLESS_LOCKED;

    private final String channel;
    private final String node;
    private final UUID holder = UUID.randomUUID();

    Lease(String channel, String node) {
        this.channel = channel;
        this.node = node;
    }

    /** Whether it is held, now that it has been taken if it was free. */
    boolean take(Transaction tx) {
        tx.update(
                "INSERT INTO event_relay (channel) SELECT ? WHERE NOT EXISTS (SELECT FROM event_relay WHERE channel = ?) AND "
                        + Transaction.IMPATIENT + " IS NOT NULL ON CONFLICT DO NOTHING",
                channel,
                channel);
        tx.update("""
                UPDATE event_relay SET holder = ?, node = ?, leased_until = now() + ? * interval '1 ms'
                WHERE channel = (SELECT channel FROM event_relay WHERE channel = ? AND leased_until < now()""" + UNLESS_LOCKED, holder, node, TERM.toMillis(), channel);
        return tx.first("SELECT FROM event_relay WHERE holder = ?", row -> true, holder)
                .isPresent();
    }

    void renew(Transaction tx) {
        tx.update(
                "UPDATE event_relay SET leased_until = now() + ? * interval '1 ms'" + IF_HELD, TERM.toMillis(), holder);
    }

    void release(Transaction tx) {
        // This one waits: skipping the row during a renewal would leave the lease to be renewed for ever.
        tx.update(
                "UPDATE event_relay SET holder = NULL, leased_until = '-infinity' WHERE holder = ? AND "
                        + Transaction.IMPATIENT + " IS NOT NULL",
                holder);
    }

    /**
     * Records why the channel does not deliver, or with the empty text that it does.
     *
     * @return whether an outage began or ended with this, on whichever node
     */
    boolean report(Transaction tx, String error) {
        return tx.first("""
                        UPDATE event_relay after SET last_error = ? FROM event_relay before
                        WHERE after.holder = ? AND before.channel = after.channel AND before.last_error <> ?
                        RETURNING before.last_error = '' OR after.last_error = '',""" + Transaction.IMPATIENT, row -> row.getBoolean(1), error, holder, error)
                .orElse(false);
    }
}
