package io.h2h.core.operator;

import io.h2h.core.step.PaymentFields;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One payment's trace: its file's events, its amendments and each change of its state. */
final class PaymentStory {
    private PaymentStory() {}

    static Trace of(Transaction tx, FileInfo file, long fileId, int first, int position) {
        int index = position - first;
        List<Trace.Event> events = new ArrayList<>(AuditTrail.of(tx, fileId));
        StoredPayment stored = PaymentTables.payments(tx, fileId, first).get(index);
        events.stream()
                .filter(event -> event.event().equals("FILE_ACCEPTED"))
                .findFirst()
                .ifPresent(accepted -> PaymentFields.of(stored.submitted()).forEach((name, before) -> {
                    String after = PaymentFields.of(stored.payment()).get(name);
                    if (!before.equals(after)) {
                        events.add(new Trace.Event(
                                accepted.at(),
                                accepted.node(),
                                "PAYMENT_AMENDED",
                                "",
                                "",
                                name + ": " + before + " -> " + after));
                    }
                }));
        for (PaymentTables.JournalRow row : PaymentTables.journal(tx, fileId, first)) {
            row.changes().stream()
                    .filter(change -> change.index() == index)
                    .forEach(change -> events.add(new Trace.Event(
                            row.at(), row.node(), "PAYMENT_" + change.state(), "", "", change.explanation())));
        }
        events.sort(Comparator.comparing(Trace.Event::at));
        return new Trace(file, PaymentTables.results(tx, fileId, first).get(index), events);
    }
}
