package io.h2h.reconcile;

import io.h2h.host.operator.Reconciliations.Basis;
import io.h2h.host.operator.Reconciliations.Period;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentId;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** A period as instants: from its first day's start in the bank's time zone until the start of the day after its last. */
record Span(Instant from, Instant until, Basis basis, ZoneId zone) {
    private static final int GROUPS_PER_PAGE = 1000;
    private static final int MAX_YEAR = 9999;

    /** Is shown the groups one at a time. */
    @FunctionalInterface
    interface Visitor {
        void visit(BookedGroup group) throws IOException;
    }

    static Span of(Period period, ZoneId zone) {
        if (period.from().getYear() < 1 || period.to().getYear() > MAX_YEAR) {
            throw new IllegalArgumentException("The period must lie in the years 1 to " + MAX_YEAR + ".");
        }
        if (period.to().isBefore(period.from())) {
            throw new IllegalArgumentException("The period ends before it begins.");
        }
        return new Span(
                period.from().atStartOfDay(zone).toInstant(),
                period.to().plusDays(1).atStartOfDay(zone).toInstant(),
                period.basis(),
                zone);
    }

    boolean holds(BookedGroup group, int index) {
        Instant at = group.countsAt(index, basis);
        return !at.isBefore(from) && at.isBefore(until);
    }

    /** Visits every group that may have a payment in the period. */
    void visitGroups(Transaction tx, Visitor visitor) throws IOException {
        List<BookedGroup.Head> page = after(tx, new PaymentId(-1, 0));
        while (!page.isEmpty()) {
            for (BookedGroup.Head head : page) {
                visitor.visit(new BookedGroup(tx, head));
            }
            page = after(tx, page.get(page.size() - 1).first());
        }
    }

    /** With an hour to spare, since files are dated by their node's clock and intents by the database's. */
    private List<BookedGroup.Head> after(Transaction tx, PaymentId last) {
        return tx.list(
                BookedGroup.Head.SELECT + """
                        WHERE (s.file_id, s.first_position) > (?, ?) AND f.id >= ? AND f.received_at < ?
                            AND (f.received_at >= ? OR (? AND s.changed_at >= ?)) ORDER BY 1, 2 LIMIT ?""",
                BookedGroup.Head::read,
                last.fileId(),
                last.position(),
                last.fileId(),
                until.plus(Duration.ofHours(1)),
                from,
                basis == Basis.POSTED,
                from.minus(Duration.ofHours(1)),
                GROUPS_PER_PAGE);
    }
}
