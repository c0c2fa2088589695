package io.h2h.review;

import io.h2h.api.ErrorCode;
import io.h2h.api.report.Report;
import io.h2h.host.operator.DeadLetters;
import io.h2h.host.operator.FileState;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Settlement;
import io.h2h.store.posting.DatabaseIdentity;
import io.h2h.store.work.WaitingWork;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@link DeadLetters} on the store. */
record StuckFiles(Desk desk, boolean fourEyes) implements DeadLetters {
    private static final String NOT_PROCESSED = "The bank could not process the file.";

    StuckFiles(Desk desk) {
        this(desk, false);
    }

    @Override
    public List<Letter> list(int limit) {
        return desk.database()
                .call(tx -> WaitingWork.stuck(tx, limit).stream()
                        .map(stuck -> {
                            StoredFile file = FileTable.find(tx, stuck.fileId()).orElseThrow();
                            return new Letter(
                                    file.textId(),
                                    file.arrival().partnerId(),
                                    file.arrival().name(),
                                    stuck.work().name(),
                                    stuck.kind().name(),
                                    stuck.failures(),
                                    stuck.reason());
                        })
                        .toList());
    }

    @Override
    public String retry(String fileId, String actor) {
        return desk.database().call(tx -> retry(tx, fileId, actor));
    }

    String retry(Transaction tx, String fileId, String actor) {
        StoredFile file = Desk.file(tx, fileId);
        if (!WaitingWork.retry(tx, file.id())) {
            throw new IllegalArgumentException("Nothing of file " + file.textId() + " is waiting.");
        }
        return done(tx, file, actor, "FILE_RETRIED", "File " + file.textId() + " is tried again.");
    }

    @Override
    public String discard(String fileId, String actor) {
        if (fourEyes) {
            throw new IllegalArgumentException("Discarding takes two people: h2h:propose --reason TEXT discard FILE");
        }
        return desk.database().call(tx -> discard(tx, fileId, actor));
    }

    /** One kind of work at a time, the earliest first, so that giving payments up never gives their report up too. */
    String discard(Transaction tx, String fileId, String actor) {
        long id = Desk.file(tx, fileId).id();
        Set<WorkKind> stuck = WaitingWork.lockStuck(tx, id);
        StoredFile file = Desk.file(tx, fileId);
        if (stuck.isEmpty()) {
            throw new IllegalArgumentException("File " + file.textId() + " is no dead letter and not up for review.");
        }
        WorkKind kind = stuck.iterator().next();
        WaitingWork.dropStuck(tx, id, kind);
        String what;
        if (kind == WorkKind.REPORTS) {
            what = "its undelivered reports are given up, and kept.";
        } else if (DatabaseIdentity.doubt(tx, desk.synchronousStandby()).isPresent()) {
            throw new IllegalArgumentException(Settlement.UNTRUSTED);
        } else if (file.state() == FileState.RECEIVED) {
            rejectFile(tx, file);
            what = "it is rejected.";
        } else {
            what = rejectUnsent(tx, file, "Discarded by " + actor + ".") + " unsent payments are rejected.";
        }
        return done(tx, file, actor, "FILE_DISCARDED", "File " + file.textId() + ": " + what);
    }

    @Override
    public String redeliver(String fileId, @Nullable Integer report, String actor) {
        return desk.database().call(tx -> {
            StoredFile file = Desk.file(tx, fileId);
            int number = tx.first("""
                            UPDATE report SET delivered_at = NULL WHERE (file_id, number) = (
                                SELECT file_id, number FROM report WHERE file_id = ? AND number = coalesce(?, number) ORDER BY number DESC LIMIT 1)
                            RETURNING number""", row -> row.getInt(1), file.id(), report)
                    .orElseThrow(() -> new IllegalArgumentException(
                            "File " + file.textId() + " has no report" + (report == null ? "" : " " + report) + "."));
            WorkQueue.add(tx, file.id(), WorkKind.REPORTS);
            return done(
                    tx,
                    file,
                    actor,
                    "REPORT_REDELIVERY",
                    "Report " + number + " of file " + file.textId() + " is delivered again.");
        });
    }

    @Override
    public String reprocess(String fileId, String actor) {
        return desk.database().call(tx -> {
            StoredFile file = Desk.file(tx, fileId);
            Arrival first = file.arrival();
            // Received now, so that an old signature is refused; and a copy, since the original may be purged first.
            Arrival again = new Arrival(
                    first.partnerId(),
                    first.channelName(),
                    first.messageType(),
                    "reprocess/" + UUID.randomUUID(),
                    first.name(),
                    UUID.randomUUID().toString(),
                    Settlement.now(tx));
            long id = FileTable.insert(tx, again, copy(tx, file), null);
            WorkQueue.add(tx, id, WorkKind.INTAKE);
            desk.audit(
                    tx, id, actor, "FILE_RECEIVED", first.name() + ", from the stored bytes of file " + file.textId());
            return done(
                    tx,
                    file,
                    actor,
                    "FILE_REPROCESSED",
                    "File " + file.textId() + " is processed again as file " + FileIds.text(id) + ".");
        });
    }

    private StoredContent copy(Transaction tx, StoredFile file) {
        try (InputStream bytes = file.content().open(desk.database())) {
            return StoredContent.write(tx, bytes::transferTo);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void rejectFile(Transaction tx, StoredFile file) {
        tx.update(
                "UPDATE payment_file SET state = ?, reason_code = ?, reason_detail = ? WHERE id = ?",
                FileState.REJECTED,
                ErrorCode.SYS_006,
                NOT_PROCESSED,
                file.id());
        desk.audit(tx, file.id(), null, "FILE_REJECTED", ErrorCode.SYS_006 + " " + NOT_PROCESSED);
        ReportTable.owe(tx, file.id(), Report.Kind.RECEIVED);
        ReportTable.oweOutcome(tx, file.id());
    }

    private int rejectUnsent(Transaction tx, StoredFile file, String note) {
        int rejected = 0;
        for (GroupStates states : PaymentTables.states(tx, file.id())) {
            Settlement settlement = desk.lock(
                    tx,
                    new OpenPayments.Group(
                            file.id(), states.first(), file.arrival().partnerId()));
            settlement.discardUnsent(note).ifPresent(refusal -> {
                throw new IllegalArgumentException(refusal);
            });
            rejected += settlement.save().size();
        }
        if (file.state() == FileState.SCREENING) {
            FileTable.moveTo(tx, file.id(), FileState.POSTING);
        }
        WorkQueue.addPostings(tx, file.id());
        return rejected;
    }

    private String done(Transaction tx, StoredFile file, String actor, String event, String sentence) {
        desk.audit(tx, file.id(), actor, event, sentence);
        return sentence;
    }
}
