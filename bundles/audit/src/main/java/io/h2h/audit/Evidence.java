package io.h2h.audit;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that is known of a file, or of one payment in it, read a group at a time. */
final class Evidence {
    private static final List<String> TRAIL = List.of("at", "node", "event", "step", "bundle", "detail");
    private static final List<String> HISTORY = List.of("payment", "at", "node", "state", "reason", "note");
    private static final List<String> PAYMENTS = List.of(
            "payment",
            "reference",
            "debit_account",
            "credit_account",
            "creditor_bank",
            "creditor_name",
            "amount",
            "currency",
            "value_date",
            "narrative",
            "amended",
            "state",
            "status",
            "reason",
            "core_reference");

    private final Database database;
    private final long fileId;
    private final String textId;
    private final @Nullable String paymentId;

    /** With no payment, it is about all of them. */
    Evidence(Database database, long fileId, @Nullable String paymentId) {
        this.database = database;
        this.fileId = fileId;
        this.textId = FileIds.text(fileId);
        this.paymentId = paymentId;
    }

    void export(ThisNode node, String actor, OutputStream out) throws IOException {
        // Before any byte leaves; and under no file too, where it outlasts a purge.
        List<Trace.Event> export =
                List.of(node.action(actor, "EVIDENCE_EXPORTED", paymentId == null ? textId : paymentId));
        database.run(tx -> {
            AuditTrail.add(tx, fileId, export);
            AuditTrail.add(tx, AuditTrail.NO_FILE, export);
        });
        new Sealer(database).seal();
        try (EvidenceZip zip = new EvidenceZip(out)) {
            for (Map.Entry<String, StoredContent> stored : addTables(zip).entrySet()) {
                try (InputStream bytes = stored.getValue().open(database)) {
                    zip.add(stored.getKey(), bytes::transferTo);
                }
            }
            zip.addManifest();
        }
    }

    /** Returns the stored bytes that belong with the tables, by path. They never change, so they need no snapshot. */
    private Map<String, StoredContent> addTables(EvidenceZip zip) throws IOException {
        try (Transaction tx = database.snapshot()) {
            StoredFile file = FileTable.find(tx, fileId)
                    .orElseThrow(() -> new IllegalArgumentException("File " + textId + " has been purged."));
            List<Trace.Event> trail = AuditTrail.of(tx, fileId);
            List<GroupStates> groups = groups(tx);
            zip.addTable("file.csv", List.of("fact", "value"), rows -> facts(file, trail, Head.of(tx), rows));
            zip.addTable(
                    "trail.csv",
                    TRAIL,
                    rows -> trail.forEach(
                            e -> rows.add(e.at(), e.node(), e.event(), e.step(), e.bundle(), e.detail())));
            zip.addTable("payments.csv", PAYMENTS, rows -> groups.forEach(group -> payments(tx, group, rows)));
            zip.addTable("history.csv", HISTORY, rows -> groups.forEach(group -> history(tx, group, rows)));

            Map<String, StoredContent> contents = new LinkedHashMap<>();
            contents.put("original/" + EvidenceZip.safeName(file.arrival().name()), file.content());
            tx.list(
                            "SELECT * FROM report WHERE file_id = ? AND delivered_at IS NOT NULL ORDER BY number",
                            row -> Map.entry(
                                    "reports/" + row.getInt("number") + "-"
                                            + EvidenceZip.safeName(row.getString("name")),
                                    new StoredContent(row.getLong("content_id"), row.getLong("size_bytes"))),
                            fileId)
                    .forEach(report -> contents.put(report.getKey(), report.getValue()));
            return contents;
        }
    }

    private List<GroupStates> groups(Transaction tx) {
        if (paymentId == null) {
            return PaymentTables.states(tx, fileId);
        }
        int position = PaymentId.parse(paymentId).orElseThrow().position();
        return PaymentTables.groupOf(tx, fileId, position).stream().toList();
    }

    private static void facts(StoredFile file, List<Trace.Event> trail, Head head, EvidenceZip.Rows rows) {
        rows.add("file", file.textId());
        rows.add("name", file.arrival().name());
        rows.add("partner", file.arrival().partnerId());
        rows.add("channel", file.arrival().channelName());
        rows.add("received", file.arrival().receivedAt());
        rows.add("correlation_id", file.arrival().correlationId());
        rows.add("message_id", file.message().id());
        rows.add("state", file.state());
        rows.add("reason", text(file.reason()));
        rows.add("signature", signature(trail));
        rows.add("audit_head", head);
    }

    private static String signature(List<Trace.Event> trail) {
        return trail.stream()
                .filter(event -> event.event().equals("SIGNATURE_PROVEN"))
                .map(event -> "Proven: " + event.detail())
                .findFirst()
                .orElse("No proof is on record");
    }

    private void payments(Transaction tx, GroupStates group, EvidenceZip.Rows rows) {
        List<StoredPayment> stored = PaymentTables.payments(tx, fileId, group.first());
        List<PaymentResult> results = PaymentTables.results(tx, fileId, group.first());
        for (int i = 0; i < results.size(); i++) {
            PaymentResult result = results.get(i);
            Payment payment = stored.get(i).payment();
            if (isWanted(result.id())) {
                rows.add(
                        result.id(),
                        payment.reference(),
                        payment.debtor().account(),
                        payment.creditor().account(),
                        payment.creditor().bank(),
                        payment.creditor().name(),
                        payment.amount(),
                        payment.currency(),
                        payment.valueDate(),
                        payment.narrative(),
                        !payment.equals(result.payment()),
                        group.get(i),
                        result.status(),
                        text(result.reason()),
                        result.coreReference());
            }
        }
    }

    private void history(Transaction tx, GroupStates group, EvidenceZip.Rows rows) {
        for (PaymentTables.JournalRow row : PaymentTables.journal(tx, fileId, group.first())) {
            String at = row.at().toString();
            for (Change change : row.changes()) {
                String id = PaymentEntry.id(textId, group.first() + change.index());
                if (isWanted(id)) {
                    rows.add(id, at, row.node(), change.state(), text(change.reason()), change.note());
                }
            }
        }
    }

    private boolean isWanted(String id) {
        return paymentId == null || paymentId.equals(id);
    }

    private static String text(@Nullable Problem problem) {
        return problem == null ? "" : problem.code() + " " + problem.detail();
    }
}
