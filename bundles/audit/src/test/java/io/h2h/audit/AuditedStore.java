package io.h2h.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.report.Report;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.operator.Audits;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.step.Routing;
import io.h2h.host.testing.NamedNode;
import io.h2h.store.Database;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.key.DuplicateKeys;
import io.h2h.store.key.KeyIndex;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A store with the audit tables, and files that have been through it. */
abstract class AuditedStore {
    static final ThisNode NODE = new NamedNode("node");

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    Database database;

    @BeforeEach
    void migrate() throws IOException {
        database = store.database();
        if (store.count("pg_tables WHERE tablename = 'audit_link'") == 0) {
            store.update(Files.readString(Path.of("../config/src/main/resources/io/h2h/config/V1__configuration.sql")));
            AuditComponent.migrated(database);
        }
    }

    static Payment payment(String reference, int daysAgo) {
        return new Payment(
                2,
                "",
                "",
                reference,
                new Party("Acme GmbH", "DE02100100100006820101", "", ""),
                new Party("Ada Example", "DE89370400440532013000", "", ""),
                new BigDecimal("10.50"),
                "EUR",
                LocalDate.now(ZoneId.systemDefault()).minusDays(daysAgo),
                "",
                Map.of());
    }

    /** A file whose payments were posted, and whose report was delivered, so many days ago. */
    long postedFile(int daysAgo, Payment... payments) throws IOException {
        Instant then = Instant.now().minus(Duration.ofDays(daysAgo));
        Arrival arrival = new Arrival("ACME", "upload", "PAYMENT", UUID.randomUUID() + "", "../pay.csv", "c", then);
        return database.call(tx -> {
            long id = FileTable.insert(tx, arrival, content(tx, "original"), null);
            takeKeys(tx, id, payments);
            post(tx, id, payments);
            AuditTrail.add(
                    tx,
                    id,
                    List.of(
                            NODE.event("SIGNATURE_PROVEN", "signed by 0xABCD"),
                            NODE.event("FILE_ACCEPTED", "some payments")));
            FileTable.moveTo(tx, id, FileState.COMPLETED);
            ReportTable.owe(tx, id, Report.Kind.FINAL);
            ReportTable.markWritten(tx, id, 1, new ReportTable.Written("final.xml", content(tx, "report")));
            tx.update("UPDATE report SET delivered_at = ? WHERE file_id = ?", then, id);
            tx.update("UPDATE group_state SET changed_at = ? WHERE file_id = ?", then, id);
            tx.update("DELETE FROM work WHERE file_id = ?", id);
            return id;
        });
    }

    static List<PaymentEntry> takeKeys(Transaction tx, long fileId, Payment... payments) {
        List<PaymentEntry> entries = IntStream.range(0, payments.length)
                .mapToObj(i -> new PaymentEntry(FileIds.text(fileId), i, payments[i]))
                .toList();
        DuplicateKeys keys = new DuplicateKeys(tx, new KeyIndex(), "ACME", fileId, false);
        keys.prepare(entries).run();
        keys.store();
        return entries;
    }

    private static void post(Transaction tx, long id, Payment... payments) {
        WorkQueue.add(tx, id, WorkKind.POSTING);
        StateMachine machine = new StateMachine(TestDatabase.claimPayments(tx).orElseThrow());
        List<StoredPayment> stored = List.of(payments).stream()
                .map(payment -> new StoredPayment(payment, payment, new Routing("1", "2", true)))
                .toList();
        List<Integer> all = IntStream.range(0, payments.length).boxed().toList();
        machine.insert(tx, 0, stored, List.of(), true);
        machine.move(tx, 0, all.stream().map(i -> Change.intent(i, "core")).toList());
        List<Change> outcomes = all.stream()
                .map(i -> Change.outcome(i, new PostingOutcome.Posted("T" + i), true))
                .toList();
        machine.record(tx, 0, outcomes, List.of());
    }

    private static StoredContent content(Transaction tx, String text) throws IOException {
        return StoredContent.write(tx, out -> out.write(text.getBytes(UTF_8)));
    }

    static void addEvent(Transaction tx, String detail) {
        AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(NODE.event("NOTE", detail)));
    }

    Audits.Verification verify() {
        new Sealer(database).seal();
        return Verifier.verify(database, Head.EMPTY);
    }
}
