package io.h2h.limits;

import io.h2h.api.Payment;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The finest unit in which a partner's payments are counted. */
record Bucket(LocalDate day, String currency, String account) {
    /** A past value date counts for the day of receipt, or each past day would offer a limit of its own. */
    static Bucket of(Payment payment, LocalDate receivedOn) {
        LocalDate date = payment.valueDate();
        return new Bucket(
                date.isBefore(receivedOn) ? receivedOn : date,
                payment.currency(),
                payment.debtor().account());
    }

    /** For a whole file, in which days do not matter. */
    static Bucket undated(String currency, String account) {
        return new Bucket(LocalDate.EPOCH, currency, account);
    }

    static Map<Bucket, Sum> sums(Stream<Payment> payments, Function<Payment, Bucket> bucket) {
        return payments.collect(Collectors.toMap(bucket, Sum::of, Sum::plus));
    }
}
