package io.h2h.store.payment;

import io.h2h.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Removes the duplicate keys of files that have been purged. They have no index by file, so it makes their fingerprints again. */
public final class PurgedKeys {
    private static final int MAX_ROWS = 5_000;
    private static final String OF_PURGED_FILE =
            " k.fingerprint = ANY (?) AND NOT EXISTS (SELECT FROM payment_file f WHERE f.id = k.file_id) ";

    private final Set<UUID> fingerprints = new HashSet<>();

    public void add(Transaction tx, String partnerId, List<StoredPayment> payments) {
        tx.first("SELECT number FROM key_space WHERE partner_id = ?", row -> row.getInt(1), partnerId)
                .map(Fingerprints::new)
                .ifPresent(space -> payments.forEach(payment -> fingerprints.add(space.of(payment.submitted()))));
    }

    /**
     * Keeps every intake out until the transaction ends: one that has seen slot 0 taken goes on to take slot 1, and must
     * not lose slot 0 meanwhile. Each intake reads {@code key_space} first, and so holds a lock on it to its end.
     *
     * @return false if more are left, for another transaction
     * @throws io.h2h.api.GatewayException with PostgreSQL's {@code lock_not_available} if an intake runs on for 100 ms
     */
    public boolean remove(Transaction tx) {
        tx.list("SELECT" + Transaction.IMPATIENT, row -> true);
        tx.update("SET LOCAL lock_timeout = '100ms'; SET LOCAL jit = off; LOCK TABLE key_space");
        Object all = fingerprints.toArray(UUID[]::new);
        int later = tx.update(
                "DELETE FROM payment_key WHERE ctid = ANY (ARRAY(SELECT k.ctid FROM payment_key k WHERE"
                        + OF_PURGED_FILE + "AND k.slot > 0 LIMIT ?))",
                all,
                MAX_ROWS);
        // A free slot 0 says that the fingerprint is new, so it goes last: with whichever file has the last later slot.
        tx.update(
                "DELETE FROM payment_key k WHERE" + OF_PURGED_FILE + "AND k.slot = 0"
                        + " AND NOT EXISTS (SELECT FROM payment_key l WHERE l.fingerprint = k.fingerprint AND l.slot > 0)",
                all);
        return later < MAX_ROWS;
    }
}
