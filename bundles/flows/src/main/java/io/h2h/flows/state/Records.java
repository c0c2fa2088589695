package io.h2h.flows.state;

import io.h2h.store.Transaction;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What has been done for each subject, and with what result. */
public final class Records {
    /** The deed under which a finished subject's outcome is kept. */
    public static final String OUTCOME = "outcome";

    private Records() {}

    /** For the subjects from one up to a position: the outcome of each that has begun, or empty text if it has none yet. */
    public static Map<Integer, String> begun(Transaction tx, Subject first, int lastPosition) {
        return tx
                .list(
                        """
                        SELECT position, coalesce(max(result) FILTER (WHERE deed = ?), '') FROM flow_record
                        WHERE file_id = ? AND step = ? AND position BETWEEN ? AND ? GROUP BY position""",
                        row -> Map.entry(row.getInt(1), row.getString(2)),
                        OUTCOME,
                        first.fileId(),
                        first.step(),
                        first.position(),
                        lastPosition)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public static Optional<String> find(Transaction tx, Subject subject, String deed) {
        return tx.first(
                "SELECT result FROM flow_record WHERE file_id = ? AND step = ? AND position = ? AND deed = ?",
                row -> row.getString(1),
                subject.fileId(),
                subject.step(),
                subject.position(),
                deed);
    }

    /** Fails if another node has recorded the deed meanwhile, and so undoes whatever shares the transaction. */
    public static void add(Transaction tx, Subject subject, String deed, String result) {
        tx.update(
                "INSERT INTO flow_record SELECT ?, ?, ?, ?, ? WHERE " + Transaction.DURABLE + " IS DISTINCT FROM 'off'",
                subject.fileId(),
                subject.step(),
                subject.position(),
                deed,
                result);
    }

    static void forget(Transaction tx, long fileId) {
        tx.update("DELETE FROM flow_record WHERE file_id = ?", fileId);
    }
}
