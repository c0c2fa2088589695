package io.h2h.store.key;

import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells whether earlier payments still hold their keys. That is read from their states, so no key is ever updated. */
final class Holders {
    private static final int KEPT_DAYS = 90;
    private static final int MAX_GROUPS = 2_000;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Group(int first, byte[] states, int changedOn, int today) {}

    private final Transaction tx;
    private final TreeMap<PaymentId, Group> groups = new TreeMap<>();
    private final Set<Long> purged = new HashSet<>();

    private int questions;

    Holders(Transaction tx) {
        this.tx = tx;
    }

    int questions() {
        return questions;
    }

    boolean holds(PaymentId payment, int valueDay) {
        questions++;
        Group group = groupOf(payment);
        if (group == null) {
            return false;
        }
        PaymentState state = PaymentState.of(group.states()[payment.position() - group.first()]);
        return state != PaymentState.REJECTED
                && (!state.isPaid() || Math.max(valueDay, group.changedOn()) + KEPT_DAYS >= group.today());
    }

    private @Nullable Group groupOf(PaymentId payment) {
        Map.Entry<PaymentId, Group> below = groups.floorEntry(payment);
        if (below != null
                && below.getKey().fileId() == payment.fileId()
                && payment.position()
                        < below.getValue().first() + below.getValue().states().length) {
            return below.getValue();
        }
        if (purged.contains(payment.fileId())) {
            return null;
        }
        if (groups.size() + purged.size() >= MAX_GROUPS) {
            groups.clear();
            purged.clear();
        }
        Group group = tx.first(
                        """
                        SELECT first_position, states, changed_at::date - date '1970-01-01', current_date - date '1970-01-01'
                        FROM group_state WHERE file_id = ? AND first_position <= ? ORDER BY first_position DESC LIMIT 1""",
                        row -> new Group(row.getInt(1), row.getBytes(2), row.getInt(3), row.getInt(4)),
                        payment.fileId(),
                        payment.position())
                .filter(found -> payment.position() < found.first() + found.states().length)
                .orElse(null);
        if (group == null) {
            purged.add(payment.fileId());
        } else {
            groups.put(new PaymentId(payment.fileId(), group.first()), group);
        }
        return group;
    }
}
