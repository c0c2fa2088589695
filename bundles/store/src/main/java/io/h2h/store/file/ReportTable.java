package io.h2h.store.file;

import io.h2h.api.report.Report;
import io.h2h.store.Transaction;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reports that a file is owed, in the order in which they must reach the partner. */
public final class ReportTable {
    private static final String JOURNAL_ROWS = "(SELECT count(*) FROM payment_journal WHERE file_id = ?)";

    /**
     * A report that has not been delivered.
     *
     * @param written null until its bytes are stored
     */
    public record Owed(
            int number, Report.Kind kind, @Nullable Written written) {}

    /** A report's stored bytes, and the name under which they are delivered. */
    public record Written(String name, StoredContent content) {}

    private ReportTable() {}

    public static void owe(Transaction tx, long fileId, Report.Kind kind) {
        tx.later(
                "INSERT INTO report (file_id, number, kind, journal_rows) SELECT ?, count(*) + 1, ?, " + JOURNAL_ROWS
                        + " FROM report WHERE file_id = ?",
                fileId,
                kind,
                fileId,
                fileId);
        WorkQueue.add(tx, fileId, WorkKind.REPORTS);
    }

    /** Owes the final report or, after it, an update if any payment has changed since the last report. */
    public static void oweOutcome(Transaction tx, long fileId) {
        Optional<Boolean> news = tx.first(
                "SELECT journal_rows < " + JOURNAL_ROWS
                        + " FROM report WHERE file_id = ? AND kind <> 'RECEIVED' ORDER BY number DESC LIMIT 1",
                row -> row.getBoolean(1),
                fileId,
                fileId);
        if (news.orElse(true)) {
            owe(tx, fileId, news.isEmpty() ? Report.Kind.FINAL : Report.Kind.UPDATE);
        }
    }

    public static List<Owed> owed(Transaction tx, long fileId) {
        return tx.list(
                "SELECT * FROM report WHERE file_id = ? AND delivered_at IS NULL ORDER BY number",
                row -> new Owed(
                        row.getInt("number"),
                        Report.Kind.valueOf(row.getString("kind")),
                        row.getString("name") == null
                                ? null
                                : new Written(row.getString("name"), StoredContent.read(row))),
                fileId);
    }

    public static void markWritten(Transaction tx, long fileId, int number, Written written) {
        tx.later(
                "UPDATE report SET name = ?, content_id = ?, size_bytes = ? WHERE file_id = ? AND number = ?",
                written.name(),
                written.content().id(),
                written.content().size(),
                fileId,
                number);
    }

    public static void markDelivered(Transaction tx, long fileId, int number) {
        tx.later("UPDATE report SET delivered_at = now() WHERE file_id = ? AND number = ?", fileId, number);
    }

    public static int delivered(Transaction tx, long fileId) {
        return tx.first("SELECT count(delivered_at) FROM report WHERE file_id = ?", row -> row.getInt(1), fileId)
                .orElseThrow();
    }
}
