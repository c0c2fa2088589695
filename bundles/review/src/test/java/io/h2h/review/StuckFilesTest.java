package io.h2h.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.report.Report;
import io.h2h.host.operator.DeadLetters;
import io.h2h.host.operator.FileState;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import io.h2h.store.work.Claim;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StuckFilesTest extends OneFile {
    @Test
    void aRetryMakesADeadLetterDueWithAFreshCount() {
        assertThatThrownBy(() -> letters().retry(fileId(), "ann")).hasMessageContaining("is waiting");
        giveUp(claim);
        store.update("UPDATE work SET failures = 10");
        assertThat(letters().list(10))
                .containsExactly(
                        new DeadLetters.Letter(fileId(), "ACME", "pay.csv", "POSTING", "DEAD_LETTER", 10, WHY));

        letters().retry(fileId(), "ann");

        assertThat(letters().list(10)).isEmpty();
        assertThat(store.count("work WHERE failures = 0 AND due_at <= now()")).isOne();
        assertThat(audit(file)).contains("FILE_RETRIED By ann");
    }

    @Test
    void discardingRejectsOnlyWhatWasNeverSent() {
        sendAndGiveUp(0);
        send(1);
        hold(2);
        assertThatThrownBy(() -> letters().discard(fileId(), "ann")).hasMessageContaining("no dead letter");
        giveUp(claim);

        letters().discard(fileId(), "ann");

        assertThat(states()).isEqualTo("IN_DOUBT SENDING HELD REJECTED");
        assertThat(store.claimPayments()).as("the work that reports it").isPresent();
    }

    @Test
    void aRestoredDatabaseDiscardsNothing() {
        giveUp(claim);
        restoreDatabase();

        assertThatThrownBy(() -> letters().discard(fileId(), "ann")).hasMessageContaining("reconcile");
        assertThat(letters().list(10)).hasSize(1);
    }

    @Test
    void aFileDiscardedBeforeItWasAcceptedIsRejectedAndAnswered() {
        stuckIn(WorkKind.INTAKE, FileState.RECEIVED);

        letters().discard(fileId(), "ann");

        assertThat(store.count("payment_file WHERE state = 'REJECTED' AND reason_code = 'SYS_006'"))
                .isOne();
        assertThat(owed()).extracting(ReportTable.Owed::kind).containsExactly(Report.Kind.RECEIVED, Report.Kind.FINAL);
        assertThat(store.count("work WHERE kind <> 'REPORTS'")).isZero();
    }

    @Test
    void aFileDiscardedInScreeningLeavesNothingUnscreenedToPost() {
        hold(0);
        hold(2);
        store.update("UPDATE group_state SET screened = false WHERE first_position = 2");
        stuckIn(WorkKind.INTAKE, FileState.SCREENING);

        letters().discard(fileId(), "ann");

        assertThat(states()).isEqualTo("HELD REJECTED REJECTED REJECTED");
        assertThat(store.count("payment_file WHERE state = 'POSTING'")).isOne();
        assertThat(store.claimPayments()).isPresent();
    }

    @Test
    void aDiscardedReportIsKeptAndCanBeDeliveredLater() {
        store.database().run(tx -> ReportTable.owe(tx, file, Report.Kind.FINAL));
        stuckIn(WorkKind.REPORTS, FileState.POSTING);

        letters().discard(fileId(), "ann");
        assertThat(store.count("work")).isZero();
        assertThat(owed()).hasSize(1);
        assertThat(states()).doesNotContain("REJECTED");

        letters().redeliver(fileId(), null, "ann");
        assertThat(store.count("work WHERE kind = 'REPORTS'")).isOne();
    }

    @Test
    void redeliveryOwesTheStoredBytesAgain() {
        ReportTable.Written written = new ReportTable.Written("pay.received.xml.pgp", new StoredContent(7, 70));
        store.database().run(tx -> {
            ReportTable.owe(tx, file, Report.Kind.RECEIVED);
            ReportTable.owe(tx, file, Report.Kind.FINAL);
            ReportTable.markWritten(tx, file, 1, written);
            ReportTable.markDelivered(tx, file, 1);
            ReportTable.markDelivered(tx, file, 2);
        });

        letters().redeliver(fileId(), 1, "ann");

        assertThat(owed()).containsExactly(new ReportTable.Owed(1, Report.Kind.RECEIVED, written));
        assertThatThrownBy(() -> letters().redeliver(fileId(), 3, "ann")).hasMessageContaining("no report 3");
    }

    @Test
    void reprocessingMakesANewFileWithItsOwnCopyOfTheBytes() throws IOException {
        StoredContent original =
                store.database().call(tx -> StoredContent.write(tx, out -> out.write("sealed".getBytes(UTF_8))));
        store.update("UPDATE payment_file SET content_id = ?, size_bytes = ?", original.id(), original.size());

        letters().reprocess(fileId(), "ann");

        StoredFile again = store.database()
                .call(tx -> FileTable.newest(tx, "ACME", FileState.RECEIVED, 10))
                .get(0);
        assertThat(again.content().id()).isNotEqualTo(original.id());
        assertThat(again.content().open(store.database())).hasContent("sealed");
        assertThat(store.count("work WHERE kind = 'INTAKE' AND file_id = " + again.id()))
                .isOne();
        assertThat(audit(file)).contains("FILE_REPROCESSED By ann", again.textId());
    }

    private DeadLetters letters() {
        return new StuckFiles(desk);
    }

    private List<ReportTable.Owed> owed() {
        return store.database().call(tx -> ReportTable.owed(tx, file));
    }

    private void stuckIn(WorkKind kind, FileState state) {
        store.update("DELETE FROM work");
        giveUp(store.database().call(tx -> {
            FileTable.moveTo(tx, file, state);
            WorkQueue.add(tx, file, kind);
            return WorkQueue.claim(tx, kind, "node", List.of(), List.of()).orElseThrow();
        }));
    }

    private void giveUp(Claim failed) {
        store.database().run(tx -> WorkQueue.release(tx, failed, Wait.of(Wait.Kind.DEAD_LETTER, Duration.ZERO, WHY)));
    }
}
