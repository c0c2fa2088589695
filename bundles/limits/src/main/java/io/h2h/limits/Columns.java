package io.h2h.limits;

import io.h2h.store.Transaction;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Sums by bucket, to and from SQL. */
final class Columns {
    /** Rows of day, currency, account, payments and amount, from the five parameters that {@link #after} adds. */
    static final String ROWS =
            " unnest(?::text[]::date[], ?::text[], ?::text[], ?::text[]::bigint[], ?::text[]::numeric[]) AS u (day, currency, account, payments, amount) ";

    private Columns() {}

    static Object[] after(Map<Bucket, Sum> sums, Object... first) {
        Stream<Function<Map.Entry<Bucket, Sum>, Object>> columns = Stream.of(
                row -> row.getKey().day(),
                row -> row.getKey().currency(),
                row -> row.getKey().account(),
                row -> row.getValue().count(),
                row -> row.getValue().amount());
        return Stream.concat(
                        Stream.of(first),
                        columns.<Object>map(column -> sums.entrySet().stream()
                                .map(column)
                                .map(Object::toString)
                                .toArray(String[]::new)))
                .toArray();
    }

    /** The query gives the columns of {@link #ROWS}. */
    static Map<Bucket, Sum> read(Transaction tx, String query, Object... parameters) {
        Map<Bucket, Sum> sums = new HashMap<>();
        tx.list(
                query,
                row -> sums.merge(
                        new Bucket(
                                row.getObject("day", LocalDate.class),
                                row.getString("currency"),
                                row.getString("account")),
                        new Sum(row.getLong("payments"), row.getBigDecimal("amount")),
                        Sum::plus),
                parameters);
        return sums;
    }
}
