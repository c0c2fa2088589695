package io.h2h.store.file;

import io.h2h.api.report.Report;
import io.h2h.host.partner.ReportInfo;
import io.h2h.store.Transaction;
import java.util.List;
import java.util.Optional;

/** Finds files and reports on behalf of one partner. */
public final class PartnerFiles {
    /** Between a file's id and a report's number, in the report's id. */
    public static final String REPORT_MARK = "-R";

    /** A report whose bytes are stored. */
    public record WrittenReport(int number, ReportInfo info, StoredContent content) {}

    private PartnerFiles() {}

    /** Empty for another partner's file, as for text that is no id. */
    public static Optional<StoredFile> find(Transaction tx, String partnerId, String fileId) {
        return FileIds.parse(fileId).flatMap(id -> find(tx, partnerId, id));
    }

    public static Optional<StoredFile> find(Transaction tx, String partnerId, long fileId) {
        return FileTable.find(tx, fileId)
                .filter(file -> file.arrival().partnerId().equals(partnerId));
    }

    /** The ids below one, newest first. */
    public static List<Long> before(Transaction tx, String partnerId, long fileId, int limit) {
        return tx.list(
                "SELECT id FROM payment_file WHERE partner_id = ? AND id < ? ORDER BY id DESC LIMIT ?",
                row -> row.getLong(1),
                partnerId,
                fileId,
                limit);
    }

    /** From a number on, oldest first. */
    public static List<WrittenReport> reports(Transaction tx, StoredFile file, int from, int limit) {
        return tx.list(
                "SELECT * FROM report WHERE file_id = ? AND number >= ? AND name IS NOT NULL ORDER BY number LIMIT ?",
                row -> new WrittenReport(
                        row.getInt("number"),
                        new ReportInfo(
                                file.textId() + REPORT_MARK + row.getInt("number"),
                                Report.Kind.valueOf(row.getString("kind")),
                                row.getString("name"),
                                Transaction.instant(row, "created_at"),
                                row.getLong("size_bytes")),
                        StoredContent.read(row)),
                file.id(),
                from,
                limit);
    }
}
