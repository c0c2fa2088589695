package io.h2h.flows.state;

import io.h2h.store.Transaction;
import java.time.Duration;

/** One partner's keys in one repository of an idempotent consumer. */
public record Keys(String partnerId, String repository) {
    /** True if the key is new, or if this owner took it before a restart. */
    public boolean take(Transaction tx, String key, String owner, Duration keep) {
        return tx.update("""
                        INSERT INTO flow_key AS k VALUES (?, ?, ?, ?, now() + ? * interval '1 ms')
                        ON CONFLICT (partner_id, repository, key_hash)
                        DO UPDATE SET owner = excluded.owner, expires_at = excluded.expires_at
                        WHERE k.owner = excluded.owner OR k.expires_at < now()""", partnerId, repository, FlowTables.hash(key), owner, keep.toMillis()) == 1;
    }

    /** Leaves the key alone if it is another owner's. */
    public void release(Transaction tx, String key, String owner) {
        tx.update(
                "DELETE FROM flow_key WHERE partner_id = ? AND repository = ? AND key_hash = ? AND owner = ?",
                partnerId,
                repository,
                FlowTables.hash(key),
                owner);
    }
}
