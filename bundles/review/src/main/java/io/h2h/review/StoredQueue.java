package io.h2h.review;

import io.h2h.api.Problem;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews.Proposal;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.PaymentId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@link ReviewQueue} on the store. A file's dead letter comes before its payments. */
record StoredQueue(Desk desk) implements ReviewQueue {
    private static final int LETTER = -1;

    @Override
    public Page page(Filter filter, @Nullable String after, int limit) {
        if (limit < 1 || limit > MAX_PAGE) {
            throw new IllegalArgumentException("A page has from 1 to " + MAX_PAGE + " items.");
        }
        try (Transaction tx = desk.database().snapshot().planningAfresh()) {
            String onlyFile = filter.fileId();
            long lastFile =
                    onlyFile == null ? Long.MAX_VALUE : Desk.file(tx, onlyFile).id();
            PaymentId from = new PaymentId(onlyFile == null ? 0 : lastFile, LETTER);
            if (after != null) {
                PaymentId last = placeOf(after);
                PaymentId next = new PaymentId(last.fileId(), last.position() + 1);
                from = next.compareTo(from) > 0 ? next : from;
            }
            List<Item> items = read(tx, filter, from, lastFile, limit + 1);
            return items.size() > limit
                    ? new Page(items.subList(0, limit), items.get(limit - 1).id())
                    : new Page(items, null);
        }
    }

    @Override
    public List<Depth> depths() {
        try (Transaction tx = desk.database().snapshot().planningAfresh()) {
            return List.of(
                    WaitingPayments.depth(tx, Kind.HELD), WaitingPayments.depth(tx, Kind.DOUBT), Letters.depth(tx));
        }
    }

    @Override
    public Optional<Item> find(String caseId) {
        PaymentId place = placeOf(CaseId.parse(caseId).id());
        try (Transaction tx = desk.database().snapshot().planningAfresh()) {
            return read(tx, Filter.ALL, place, place.fileId(), 1).stream()
                    .filter(item -> item.caseId().equals(caseId))
                    .findFirst();
        }
    }

    @Override
    public Optional<Proposal> proposal(long id) {
        return desk.database().call(tx -> ProposalTables.find(tx, id));
    }

    @Override
    public Proposal apply(Ruling ruling) {
        return new Rulings(desk, this).apply(ruling);
    }

    static Depth depth(Kind kind, ResultSet row) throws SQLException {
        long count = row.getLong("waiting");
        return new Depth(kind, count, count == 0 ? null : Transaction.instant(row, "oldest"));
    }

    private static List<Item> read(Transaction tx, Filter filter, PaymentId from, long lastFile, int limit) {
        SortedMap<PaymentId, Item> found = new TreeMap<>();
        if (filter.kind() != Kind.DEAD_LETTER) {
            // The first group may have nothing left after the place, so one more is asked for.
            for (WaitingPayments.Source source : WaitingPayments.groups(tx, from, lastFile, filter, limit + 1)) {
                if (found.size() >= limit) {
                    break;
                }
                WaitingPayments.items(tx, source).forEach((position, item) -> {
                    PaymentId place = new PaymentId(source.group().fileId(), position);
                    if (place.compareTo(from) >= 0 && (filter.kind() == null || filter.kind() == item.kind())) {
                        found.put(place, item);
                    }
                });
            }
        }
        if (filter.kind() == null || filter.kind() == Kind.DEAD_LETTER) {
            long firstFile = from.position() == LETTER ? from.fileId() : from.fileId() + 1;
            Letters.between(tx, firstFile, lastFile, filter.partnerId(), limit)
                    .forEach(item -> found.put(placeOf(item.id()), item));
        }
        return found.values().stream().limit(limit).toList();
    }

    private static PaymentId placeOf(String id) {
        return PaymentId.parse(id)
                .or(() -> FileIds.parse(id).map(file -> new PaymentId(file, LETTER)))
                .orElseThrow(() -> new IllegalArgumentException(Problem.quote(id) + " is no payment's or file's id."));
    }
}
