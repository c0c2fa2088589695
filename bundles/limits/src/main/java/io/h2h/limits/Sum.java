package io.h2h.limits;

import io.h2h.api.Payment;
import java.math.BigDecimal;

/** A number of payments and their amount. */
record Sum(long count, BigDecimal amount) {
    static final Sum ZERO = new Sum(0, BigDecimal.ZERO);

    static Sum of(Payment payment) {
        return new Sum(1, payment.amount());
    }

    Sum plus(Sum other) {
        return new Sum(count + other.count, amount.add(other.amount));
    }

    Sum negate() {
        return new Sum(-count, amount.negate());
    }

    Sum max(Sum other) {
        return new Sum(Math.max(count, other.count), amount.max(other.amount));
    }
}
