package io.h2h.store.payment;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The states of one group's payments, as they were when read. */
public final class GroupStates {
    private final int first;
    private final byte[] codes;
    private final boolean screened;

    GroupStates(ResultSet row) throws SQLException {
        first = row.getInt("first_position");
        codes = row.getBytes("states");
        screened = row.getBoolean("screened");
    }

    /** The position in the file of the group's first payment, which names the group. */
    public int first() {
        return first;
    }

    public int size() {
        return codes.length;
    }

    public boolean screened() {
        return screened;
    }

    public PaymentState get(int index) {
        return PaymentState.of(codes[index]);
    }

    public int[] indexesWhere(Predicate<PaymentState> wanted) {
        return IntStream.range(0, codes.length)
                .filter(index -> wanted.test(get(index)))
                .toArray();
    }

    void set(Change change) {
        codes[change.index()] = change.state().code();
    }

    byte[] codes() {
        return codes;
    }
}
