package io.h2h.reconcile;

import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Period;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.Extract;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Totals and differences from one snapshot, with one group of payments in memory at a time. */
final class MonthEnd implements Reconciliations {
    private final Books books;
    private final Supplier<ZoneId> zone;

    MonthEnd(Books books, Supplier<ZoneId> zone) {
        this.books = books;
        this.zone = zone;
    }

    @Override
    public long reconcile(Period period, @Nullable InputStream csv, String actor, Output output) throws IOException {
        Span span = Span.of(period, zone.get());
        String detail = period.from() + " to " + period.to() + " by day " + period.basis()
                + (csv == null ? "" : ", against an extract");
        books.database().run(tx -> books.audit(tx, AuditTrail.NO_FILE, actor, "PAYMENTS_RECONCILED", detail));
        try (Transaction tx = books.database().begin()) {
            // Not read-only, for its temporary tables; it is never committed.
            tx.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            Extract extract = csv == null ? null : new Extract(tx, csv);
            Sums sums = new Sums(tx);
            span.visitGroups(tx, group -> {
                for (int index = 0; index < group.size(); index++) {
                    if (span.holds(group, index)) {
                        sums.add(group.asTotal(index));
                    }
                }
            });
            output.begin(span.zone());
            sums.writeTo(output);
            return extract == null ? 0 : new Comparison(tx, span, extract, output).list();
        }
    }
}
