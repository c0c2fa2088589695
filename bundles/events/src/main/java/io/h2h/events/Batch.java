package io.h2h.events;

import static java.util.Objects.requireNonNull;

import io.h2h.host.event.Event;
import io.h2h.store.Database;
import io.h2h.store.event.Outbox;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.History;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows that are sent, acknowledged and deleted together. */
record Batch(List<OutboxRow> rows, boolean full) {
    static final int MAX_ROWS = 512;

    private static final int ENOUGH_EVENTS = 4000;

    private record GroupKey(long fileId, int first) {}

    private record Group(List<StoredPayment> payments, List<PaymentTables.JournalRow> journal) {}

    /** The first of the rows, of which {@code limit} were asked for. */
    static Batch of(List<OutboxRow> oldest, int limit) {
        int taken = 0;
        for (int events = 0; taken < oldest.size() && events < ENOUGH_EVENTS; taken++) {
            events += oldest.get(taken).events();
        }
        return new Batch(oldest.subList(0, taken), taken == limit || taken < oldest.size());
    }

    /** In the order of the rows. Each group is read once, and only one is in memory at a time. */
    List<Event> events(Database database) {
        Map<Long, List<Event>> byRow = new HashMap<>();
        Map<GroupKey, List<OutboxRow>> byGroup = new HashMap<>();
        for (OutboxRow row : rows) {
            if (row.audited() != null) {
                byRow.put(row.id(), List.of(new Payloads(row).of(row.audited())));
            } else if (row.events() > 0) {
                byGroup.computeIfAbsent(new GroupKey(row.fileId(), row.first()), key -> new ArrayList<>())
                        .add(row);
            }
        }
        byGroup.forEach((key, ofGroup) -> {
            Group group = database.call(tx -> new Group(
                    PaymentTables.payments(tx, key.fileId(), key.first()),
                    PaymentTables.journal(tx, key.fileId(), key.first())));
            History history = new History(group.payments().size(), group.journal());
            for (OutboxRow row : ofGroup) {
                Payloads payloads = new Payloads(row);
                byRow.put(
                        row.id(),
                        row.payments().stream()
                                // The money is back with the partner, so clearing must not be told to pay it.
                                .filter(i -> !(row.clearing() && history.isReturned(i)))
                                .mapToObj(i -> payloads.of(group.payments().get(i), toldOf(row.code(), history, i)))
                                .toList());
            }
        });
        List<Event> events = new ArrayList<>();
        rows.forEach(row -> events.addAll(byRow.getOrDefault(row.id(), List.of())));
        return events;
    }

    /** The change that an event tells of, though clearing may have changed the payment since. */
    private static Change toldOf(String code, History history, int index) {
        return switch (code) {
            case Outbox.PAYMENT_POSTED -> requireNonNull(history.posting(index));
            case Outbox.PAYMENT_SETTLED ->
                new Change(
                        index,
                        PaymentState.POSTED,
                        null,
                        requireNonNull(history.posting(index)).note());
            default -> history.last(index);
        };
    }
}
