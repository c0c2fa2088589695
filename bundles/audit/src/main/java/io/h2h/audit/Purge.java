package io.h2h.audit;

import io.h2h.api.report.Status;
import io.h2h.host.operator.Audits.Purged;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.time.LocalDate;
import java.util.List;

/**
 * One run that removes finished files. A file ceases to exist in one small transaction, which puts that on record and
 * lists its bulky parts as {@link Leftovers}.
 */
final class Purge {
    static final String FILE_PURGED = "FILE_PURGED";
    static final int MAX_DAYS = 36_500;

    /** The duplicate window, and a day for nodes whose dates differ. */
    private static final int MIN_DAYS = 91;

    private static final int FILES_PER_PAGE = 100;
    private static final String FINISHED = """
            SELECT f.id, f.partner_id, f.received_at::date AS received,
                (SELECT coalesce(sum(length(states)), 0) FROM group_state WHERE file_id = f.id) AS payments
            FROM payment_file f
            WHERE f.id = ANY (?) AND f.state IN ('COMPLETED', 'REJECTED', 'DUPLICATE')
                AND NOT EXISTS (SELECT FROM work WHERE file_id = f.id)
                AND NOT EXISTS (SELECT FROM event_outbox WHERE file_id = f.id)
                AND NOT EXISTS (SELECT FROM audit_event WHERE file_id = f.id AND event = 'OUTCOME_CONFLICT')
                AND NOT EXISTS (SELECT FROM report WHERE file_id = f.id AND (delivered_at IS NULL OR delivered_at >= ?))
                AND NOT EXISTS (SELECT FROM group_state WHERE file_id = f.id AND changed_at >= ?)""";

    private final Database database;
    private final ThisNode node;
    private final String actor;
    private final int days;
    private final LocalDate cutOff;

    private record Finished(long id, String partnerId, String received, long payments) {}

    Purge(Database database, ThisNode node, String actor, int olderThanDays) {
        if (olderThanDays < 0 || olderThanDays > MAX_DAYS) {
            throw new IllegalArgumentException("The age must be from 0 to " + MAX_DAYS + " days.");
        }
        this.database = database;
        this.node = node;
        this.actor = actor;
        this.days = Math.max(olderThanDays, MIN_DAYS);
        this.cutOff = database.call(tx -> tx.first("SELECT current_date", row -> row.getObject(1, LocalDate.class)))
                .orElseThrow()
                .minusDays(days);
    }

    Purged run(boolean dryRun) {
        long seen = 0;
        long files = 0;
        long payments = 0;
        for (List<Long> page = oldAfter(0); !page.isEmpty(); page = oldAfter(page.get(page.size() - 1))) {
            List<Finished> expired = expired(page);
            List<Finished> gone = dryRun || expired.isEmpty() ? expired : database.call(tx -> remove(tx, expired));
            seen += page.size();
            files += gone.size();
            payments += gone.stream().mapToLong(Finished::payments).sum();
        }
        return new Purged(days, files, payments, seen - files, dryRun || new Leftovers(database).remove());
    }

    private List<Long> oldAfter(long id) {
        if (Thread.currentThread().isInterrupted()) {
            return List.of();
        }
        return database.call(tx -> tx.list(
                "SELECT id FROM payment_file WHERE id > ? AND received_at < ? ORDER BY id LIMIT ?",
                row -> row.getLong(1),
                id,
                cutOff,
                FILES_PER_PAGE));
    }

    private List<Finished> expired(List<Long> ids) {
        try (Transaction tx = database.snapshot()) {
            return finished(tx, ids).stream()
                    .filter(file -> PaymentTables.states(tx, file.id()).stream()
                            .allMatch(group -> isExpired(tx, file.id(), group)))
                    .toList();
        }
    }

    private boolean isExpired(Transaction tx, long fileId, GroupStates group) {
        List<StoredPayment> payments = PaymentTables.payments(tx, fileId, group.first());
        for (int i = 0; i < group.size(); i++) {
            PaymentState state = group.get(i);
            boolean old = payments.get(i).submitted().valueDate().isBefore(cutOff);
            if (state.status() == Status.PDNG || (state != PaymentState.REJECTED && !old)) {
                return false;
            }
        }
        return true;
    }

    private List<Finished> finished(Transaction tx, List<Long> ids) {
        return tx.list(
                FINISHED,
                row -> new Finished(
                        row.getLong("id"),
                        row.getString("partner_id"),
                        row.getString("received"),
                        row.getLong("payments")),
                ids.toArray(Long[]::new),
                cutOff,
                cutOff);
    }

    private List<Finished> remove(Transaction tx, List<Finished> expired) {
        // New work and new reports need the file's row, so once it is locked the second look stays true.
        List<Long> locked = tx.list(
                "SELECT id," + Transaction.IMPATIENT + "FROM payment_file WHERE id = ANY (?) FOR UPDATE SKIP LOCKED",
                row -> row.getLong(1),
                idsOf(expired));
        List<Finished> files = finished(tx, locked);
        if (files.isEmpty()) {
            return files;
        }
        for (Finished file : files) {
            String detail = file.payments() + " payments of " + file.partnerId() + ", received " + file.received();
            AuditTrail.add(tx, file.id(), List.of(node.action(actor, FILE_PURGED, detail)));
        }
        long[] ids = idsOf(files);
        Leftovers.list(tx, ids);
        tx.update("DELETE FROM report WHERE file_id = ANY (?)", ids);
        tx.update("DELETE FROM payment_file WHERE id = ANY (?)", ids);
        tx.update("DELETE FROM audit_event WHERE file_id = ANY (?) AND event <> ?", ids, FILE_PURGED);
        List<String> names = files.stream().map(file -> FileIds.text(file.id())).toList();
        String detail = "finished over " + days + " days ago: " + String.join(" ", names);
        AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(node.action(actor, "FILES_PURGED", detail)));
        return files;
    }

    private static long[] idsOf(List<Finished> files) {
        return files.stream().mapToLong(Finished::id).toArray();
    }
}
