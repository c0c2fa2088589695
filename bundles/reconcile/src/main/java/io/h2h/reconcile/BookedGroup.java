package io.h2h.reconcile;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.host.operator.Reconciliations.Basis;
import io.h2h.host.operator.Reconciliations.Total;
import io.h2h.store.Transaction;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.History;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One group's payments as month end sees them. By index in the group. */
final class BookedGroup {
    private static final int MAX_WHOLE_DIGITS = 24;
    private static final int MAX_DECIMALS = 8;

    /** A group, and what is needed of its file. */
    record Head(PaymentId first, String partner, Instant receivedAt) {
        static final String SELECT = """
                SELECT s.file_id, s.first_position, f.partner_id, f.received_at
                FROM group_state s JOIN payment_file f ON f.id = s.file_id\s""";

        static Head read(ResultSet row) throws SQLException {
            return new Head(
                    new PaymentId(row.getLong(1), row.getInt(2)),
                    row.getString(3),
                    Transaction.instant(row, "received_at"));
        }
    }

    private final Head head;
    private final List<StoredPayment> payments;
    private final History history;

    BookedGroup(Transaction tx, Head head) {
        this.head = head;
        payments =
                PaymentTables.payments(tx, head.first().fileId(), head.first().position());
        history = History.of(tx, head.first().fileId(), head.first().position(), payments.size());
    }

    static Optional<BookedGroup> holding(Transaction tx, PaymentId id) {
        return tx.first(
                        Head.SELECT
                                + "WHERE s.file_id = ? AND first_position <= ? AND ? < first_position + length(states) ORDER BY 2 DESC LIMIT 1",
                        Head::read,
                        id.fileId(),
                        id.position(),
                        id.position())
                .map(head -> new BookedGroup(tx, head));
    }

    int size() {
        return payments.size();
    }

    /** Negative for a payment of another group. */
    int indexOf(PaymentId id) {
        int index = id.position() - head.first().position();
        return id.fileId() == head.first().fileId() && index < size() ? index : -1;
    }

    PaymentId id(int index) {
        return new PaymentId(head.first().fileId(), head.first().position() + index);
    }

    StoredPayment payment(int index) {
        return payments.get(index);
    }

    /** Null if it was never posted. */
    @Nullable
    String coreReference(int index) {
        Change posting = history.posting(index);
        return posting == null ? null : posting.note();
    }

    Instant countsAt(int index, Basis basis) {
        return basis == Basis.POSTED && history.posting(index) != null
                ? requireNonNull(history.sentAt(index))
                : head.receivedAt();
    }

    Total asTotal(int index) {
        Payment payment = payments.get(index).payment();
        return new Total(
                head.partner(),
                payment.debtor().account(),
                payment.currency(),
                history.last(index).state().status().name(),
                state(index),
                1,
                summable(payment.amount()));
    }

    /** A payment may have been rejected for an amount such as 1E+999999999, which no sum could hold. That adds nothing. */
    private static BigDecimal summable(BigDecimal amount) {
        long wholeDigits = (long) amount.precision() - amount.scale();
        if (wholeDigits > MAX_WHOLE_DIGITS || wholeDigits <= -MAX_DECIMALS) {
            return BigDecimal.ZERO;
        }
        if (amount.scale() <= MAX_DECIMALS) {
            return amount;
        }
        // Cut first, since stripping costs a division for each zero.
        BigDecimal cut = amount.setScale(MAX_DECIMALS, RoundingMode.DOWN);
        return cut.compareTo(amount) == 0 ? cut.stripTrailingZeros() : BigDecimal.ZERO;
    }

    private String state(int index) {
        if (history.isReturned(index)) {
            return "RETURNED";
        }
        if (history.last(index).isBecause(ErrorCode.VAL_020)) {
            return "CANCELLED";
        }
        return history.isSettled(index)
                ? "SETTLED"
                : history.last(index).state().name();
    }
}
