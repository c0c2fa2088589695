package io.h2h.websocket;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.FileState;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.PartnerFiles;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.JournalEntries;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.payment.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words an entry as the messages that a partner gets. The same entry always gives the same ones. */
final class Events {
    private static final int CACHED_PAYMENTS = 20_000;

    /** A group is posted in many commits, and what was submitted never changes. */
    private final Cache<PaymentId, List<Payment>> groups = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_PAYMENTS)
            .<PaymentId, List<Payment>>weigher((first, payments) -> payments.size())
            .expireAfterAccess(Duration.ofSeconds(30))
            .build();

    static String hello(EventId id) {
        return message("hello", id).toString();
    }

    /** None for a purged file. */
    List<String> of(Transaction tx, String partnerId, Entry entry) {
        FileState state = entry.fileState();
        if (state != null) {
            return PartnerFiles.find(tx, partnerId, entry.fileId())
                    .map(file -> List.of(aboutFile(tx, entry, file, state)))
                    .orElse(List.of());
        }
        List<String> messages = new ArrayList<>();
        for (Change change : JournalEntries.changes(tx, entry.fileId(), entry.first(), entry.journalId())) {
            // Intents and releases change nothing that a partner could act on.
            if (change.state().status() != Status.PDNG || change.reason() != null) {
                PaymentResult result = change.resultFor(
                        new PaymentId(entry.fileId(), entry.first() + change.index()).toString(),
                        groupOf(tx, entry).get(change.index()));
                messages.add(aboutPayment(entry, messages.size() + 1, result));
            }
        }
        return messages;
    }

    private List<Payment> groupOf(Transaction tx, Entry entry) {
        PaymentId first = new PaymentId(entry.fileId(), entry.first());
        List<Payment> payments = groups.getIfPresent(first);
        if (payments == null) {
            payments = PaymentTables.payments(tx, entry.fileId(), entry.first()).stream()
                    .map(StoredPayment::submitted)
                    .toList();
            groups.put(first, payments);
        }
        return payments;
    }

    private static String aboutFile(Transaction tx, Entry entry, StoredFile file, FileState state) {
        ObjectNode event = event("file", entry, EventId.ALL)
                .put("name", file.arrival().name())
                .put("correlationId", file.arrival().correlationId())
                .put("state", state.name());
        switch (state) {
            case RECEIVED, SCREENING, POSTING -> event.put("status", Status.RCVD.name());
            case PENDING -> event.put("status", Status.PDNG.name());
            case REJECTED, DUPLICATE -> addReason(event.put("status", Status.RJCT.name()), file.reason());
            case COMPLETED -> {
                Tally tally = PaymentTables.tally(tx, file.id());
                ObjectNode counts = event.put("status", tally.status().name()).putObject("counts");
                tally.byStatus().forEach((status, count) -> counts.put(status.name(), count));
            }
        }
        return event.toString();
    }

    private static String aboutPayment(Entry entry, int number, PaymentResult result) {
        ObjectNode event = event("payment", entry, number)
                .put("payment", result.id())
                .put("reference", result.payment().reference())
                .put("amount", result.payment().amount().toPlainString())
                .put("currency", result.payment().currency())
                .put("status", result.status().name());
        if (!result.coreReference().isEmpty()) {
            event.put("coreReference", result.coreReference());
        }
        addReason(event, result.reason());
        return event.toString();
    }

    private static void addReason(ObjectNode event, @Nullable Problem reason) {
        if (reason != null) {
            event.putObject("reason")
                    .put("code", reason.code().name())
                    .put("isoReason", reason.isoReason())
                    .put("detail", reason.detail());
        }
    }

    private static ObjectNode event(String type, Entry entry, int number) {
        return message(type, entry.after(number))
                .put("time", entry.at().toString())
                .put("file", FileIds.text(entry.fileId()));
    }

    private static ObjectNode message(String type, EventId id) {
        return JsonNodeFactory.instance.objectNode().put("type", type).put("id", id.toString());
    }
}
