package io.h2h.reconcile;

import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Total;
import io.h2h.store.Transaction;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up totals. Rejected payments may name any number of accounts, so what outgrows memory goes to a temporary table. */
final class Sums {
    private static final int IN_MEMORY = 5000;

    private final Transaction tx;
    private final Map<Line, Sum> sums = new HashMap<>();

    private record Line(String partner, String account, String currency, String status, String state) {}

    private static final class Sum {
        long count;
        BigDecimal amount = BigDecimal.ZERO;
    }

    Sums(Transaction tx) {
        this.tx = tx;
        tx.update("""
                CREATE TEMPORARY TABLE part_sum (partner text COLLATE "C", account text COLLATE "C", currency text COLLATE "C",
                    status text, state text, count bigint, amount numeric) ON COMMIT DROP""");
    }

    void add(Total total) {
        Sum sum = sums.computeIfAbsent(
                new Line(total.partner(), total.account(), total.currency(), total.status(), total.state()),
                line -> new Sum());
        sum.count += total.count();
        sum.amount = sum.amount.add(total.amount());
        if (sums.size() == IN_MEMORY) {
            spill();
        }
    }

    void writeTo(Reconciliations.Output output) throws IOException {
        spill();
        tx.update("""
                DECLARE totals NO SCROLL CURSOR FOR SELECT partner, account, currency, status, state, sum(count), sum(amount)
                FROM part_sum GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5""");
        for (List<Total> page = fetch(); !page.isEmpty(); page = fetch()) {
            for (Total total : page) {
                output.total(total);
            }
        }
    }

    private List<Total> fetch() {
        return tx.list(
                "FETCH " + IN_MEMORY + " FROM totals",
                row -> new Total(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getLong(6),
                        row.getBigDecimal(7)));
    }

    private void spill() {
        List<Map.Entry<Line, Sum>> rows = List.copyOf(sums.entrySet());
        tx.update(
                "INSERT INTO part_sum SELECT * FROM unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[], ?::numeric[])",
                Transaction.column(rows, row -> row.getKey().partner()),
                Transaction.column(rows, row -> row.getKey().account()),
                Transaction.column(rows, row -> row.getKey().currency()),
                Transaction.column(rows, row -> row.getKey().status()),
                Transaction.column(rows, row -> row.getKey().state()),
                rows.stream().mapToLong(row -> row.getValue().count).toArray(),
                Transaction.column(rows, row -> row.getValue().amount.toPlainString()));
        sums.clear();
    }
}
