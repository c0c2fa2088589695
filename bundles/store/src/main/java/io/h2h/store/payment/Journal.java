package io.h2h.store.payment;

import io.h2h.store.Transaction;
import io.h2h.store.event.Outbox;
import java.util.List;

/** Writes a group's new states together with the record of the changes and their events. */
final class Journal {
    private Journal() {}

    /** The states are locked, and have the changes applied. The token is 0 for what is done under no claim. */
    static void save(Transaction tx, long fileId, GroupStates states, List<Change> made, String node, long token) {
        if (!made.isEmpty()) {
            write(tx, fileId, states, made, node, token);
            Outbox.add(tx, fileId, states.first(), made);
        }
    }

    /** As {@link #save}, with no events. */
    static void write(Transaction tx, long fileId, GroupStates states, List<Change> made, String node, long token) {
        tx.later("""
                WITH changed AS (
                    UPDATE group_state SET states = ?, changed_at = now() WHERE file_id = ? AND first_position = ?
                    RETURNING file_id, first_position)
                INSERT INTO payment_journal (file_id, first_position, node, token, changes) SELECT *, ?, ?, ? FROM changed""", states.codes().clone(), fileId, states.first(), node, token, GroupLayout.packChanges(made));
    }
}
