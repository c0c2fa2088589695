package io.h2h.flows.state;

import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.Optional;

/** The messages that one partner's flows have checked in. */
public record Claims(String partnerId) {
    private static final String WHERE =
            " FROM flow_claim WHERE partner_id = ? AND key_hash = ? AND expires_at >= now()";

    public void put(Transaction tx, String key, String message, Duration keep) {
        tx.update("""
                INSERT INTO flow_claim VALUES (?, ?, ?, now() + ? * interval '1 ms')
                ON CONFLICT (partner_id, key_hash) DO UPDATE SET message = excluded.message, expires_at = excluded.expires_at""", partnerId, FlowTables.hash(key), message, keep.toMillis());
    }

    public Optional<String> get(Transaction tx, String key, boolean remove) {
        return tx.first(
                remove ? "DELETE" + WHERE + " RETURNING message" : "SELECT message" + WHERE,
                row -> row.getString(1),
                partnerId,
                FlowTables.hash(key));
    }
}
