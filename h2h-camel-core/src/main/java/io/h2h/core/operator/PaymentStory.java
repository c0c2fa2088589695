package io.h2h.core.operator;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** One payment's trace: its file's events, its amendments and each change of its state. */
final class PaymentStory {
    private static final Map<String, Function<Payment, Object>> FIELDS = new LinkedHashMap<>();

    static {
        FIELDS.put("reference", Payment::reference);
        FIELDS.put("debtor", payment -> whole(payment.debtor()));
        FIELDS.put("creditor", payment -> whole(payment.creditor()));
        FIELDS.put(
                "amount", payment -> payment.currency() + " " + payment.amount().toPlainString());
        FIELDS.put("value date", Payment::valueDate);
        FIELDS.put("narrative", Payment::narrative);
        FIELDS.put("details", payment -> new TreeMap<>(payment.details()));
    }

    private PaymentStory() {}

    static Trace of(Transaction tx, FileInfo file, long fileId, int first, int position) {
        int index = position - first;
        List<Trace.Event> events = new ArrayList<>(AuditTrail.of(tx, fileId));
        StoredPayment stored = PaymentTables.payments(tx, fileId, first).get(index);
        events.stream()
                .filter(event -> event.event().equals("FILE_ACCEPTED"))
                .findFirst()
                .ifPresent(accepted -> FIELDS.forEach((name, field) -> {
                    Object before = field.apply(stored.submitted());
                    Object after = field.apply(stored.payment());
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
                            row.at(), row.node(), "PAYMENT_" + change.state(), "", "", describe(change))));
        }
        events.sort(Comparator.comparing(Trace.Event::at));
        return new Trace(file, PaymentTables.results(tx, fileId, first).get(index), events);
    }

    private static String describe(Change change) {
        Problem reason = change.reason();
        return reason == null ? change.note() : (reason.code() + " " + reason.detail() + " " + change.note()).strip();
    }

    private static List<String> whole(Party party) {
        return List.of(party.name(), party.account(), party.bank(), party.address());
    }
}
