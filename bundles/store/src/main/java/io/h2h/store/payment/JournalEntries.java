package io.h2h.store.payment;

import io.h2h.store.Transaction;
import java.util.List;

/** Reads single rows of the journal, for those who follow it as it grows. */
public final class JournalEntries {
    private JournalEntries() {}

    /** One commit's changes to a group; none once the file is purged. */
    public static List<Change> changes(Transaction tx, long fileId, int first, long journalId) {
        return tx.first(
                        "SELECT changes FROM payment_journal WHERE file_id = ? AND first_position = ? AND id = ?",
                        row -> GroupLayout.unpackChanges(row.getBytes(1)),
                        fileId,
                        first,
                        journalId)
                .orElse(List.of());
    }
}
