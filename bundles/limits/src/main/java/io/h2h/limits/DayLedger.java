package io.h2h.limits;

import io.h2h.store.Transaction;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One partner's use of its days, locked over all nodes until the transaction ends. The sums are never too low. They
 * can be too high, by what was rejected since it was counted, until {@link #giveBack} is called.
 */
final class DayLedger {
    private static final int COUNT_AGAIN = -1;
    private static final int KEPT_DAYS = 90;

    /** A group of payments. */
    record Group(long fileId, int first, LocalDate receivedOn) {}

    private final Transaction tx;
    private final String partnerId;

    DayLedger(Transaction tx, String partnerId) {
        this.tx = tx;
        this.partnerId = partnerId;
        tx.beImpatient();
        tx.lockForNext("limits/" + partnerId);
    }

    Map<Bucket, Sum> used(Set<LocalDate> days) {
        return Columns.read(
                tx,
                "SELECT * FROM limit_use WHERE partner_id = ? AND day = ANY (?::text[]::date[]) AND payments > 0",
                partnerId,
                texts(days));
    }

    /** Without what an earlier screening of the same group took. */
    Map<Bucket, Sum> usedByOthers(Group group, Set<LocalDate> days) {
        Map<Bucket, Sum> used = used(days);
        shareOf(group).forEach((bucket, sum) -> used.computeIfPresent(bucket, (same, all) -> all.plus(sum.negate())));
        return used;
    }

    /**
     * Counts a group. If it was counted before, the larger figures stand until it is frozen: this call may come from a
     * worker that has lost the file, and whose verdicts will never be stored.
     */
    void take(Group group, Map<Bucket, Sum> share, int rejected) {
        Map<Bucket, Sum> earlier = shareOf(group);
        Map<Bucket, Sum> larger = new HashMap<>(share);
        earlier.forEach((bucket, sum) -> larger.merge(bucket, sum, Sum::max));
        replace(group, earlier, larger, earlier.isEmpty() ? rejected : COUNT_AGAIN);
    }

    /** Counts again each group of these days that has lost payments, once it is frozen or has lost them all. */
    void giveBack(Set<LocalDate> days, Runnable signOfLife) {
        List<Group> changed = tx.list(
                """
                SELECT DISTINCT l.file_id, l.first_position, l.received_on
                FROM limit_share l, LATERAL (SELECT screened, length(states) AS size,
                    length(states) - length(replace(encode(states, 'escape'), 'X', '')) AS rejected
                    FROM group_state WHERE file_id = l.file_id AND first_position = l.first_position OFFSET 0) s
                WHERE l.partner_id = ? AND l.day = ANY (?::text[]::date[]) AND s.rejected <> l.rejected AND (s.screened OR s.rejected = s.size)""",
                row -> new Group(row.getLong(1), row.getInt(2), row.getObject(3, LocalDate.class)),
                partnerId,
                texts(days));
        for (Group group : changed) {
            GroupStates states = PaymentTables.states(tx, group.fileId(), group.first());
            int[] counted = states.indexesWhere(state -> state != PaymentState.REJECTED);
            List<StoredPayment> payments = PaymentTables.payments(tx, group.fileId(), group.first());
            Map<Bucket, Sum> share = Bucket.sums(
                    Arrays.stream(counted).mapToObj(index -> payments.get(index).payment()),
                    payment -> Bucket.of(payment, group.receivedOn()));
            replace(group, shareOf(group), share, states.size() - counted.length);
            signOfLife.run();
        }
    }

    void forgetOldDays(LocalDate today) {
        for (String table : List.of("limit_share", "limit_use")) {
            tx.update(
                    "DELETE FROM " + table + " WHERE partner_id = ? AND day < ?",
                    partnerId,
                    today.minusDays(KEPT_DAYS));
        }
    }

    private Map<Bucket, Sum> shareOf(Group group) {
        return Columns.read(
                tx,
                "SELECT * FROM limit_share WHERE file_id = ? AND first_position = ?",
                group.fileId(),
                group.first());
    }

    private void replace(Group group, Map<Bucket, Sum> earlier, Map<Bucket, Sum> share, int rejected) {
        Map<Bucket, Sum> difference = new HashMap<>(share);
        earlier.forEach((bucket, sum) -> difference.merge(bucket, sum.negate(), Sum::plus));
        tx.later("DELETE FROM limit_share WHERE file_id = ? AND first_position = ?", group.fileId(), group.first());
        tx.later(
                "INSERT INTO limit_share (file_id, first_position, partner_id, received_on, rejected, day, currency, account, payments, amount) SELECT ?, ?, ?, ?, ?, * FROM"
                        + Columns.ROWS,
                Columns.after(share, group.fileId(), group.first(), partnerId, group.receivedOn(), rejected));
        tx.later("INSERT INTO limit_use SELECT ?, * FROM" + Columns.ROWS + """
                ON CONFLICT (partner_id, day, currency, account) DO UPDATE
                SET payments = limit_use.payments + excluded.payments, amount = limit_use.amount + excluded.amount""", Columns.after(difference, partnerId));
    }

    private static String[] texts(Set<LocalDate> days) {
        return days.stream().map(LocalDate::toString).toArray(String[]::new);
    }
}
