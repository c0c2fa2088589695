package io.h2h.validation;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The value dates that a file may carry. They count from its receipt, so waiting does not make a file stale. */
record ValueDates(LocalDate earliest, LocalDate latest) {
    static final String MAX_DAYS_PAST = "maxDaysPast";
    static final String MAX_DAYS_AHEAD = "maxDaysAhead";

    private static final int MAX_SETTING_DAYS = 100_000;

    static ValueDates around(LocalDate receivedOn, Settings settings) {
        return new ValueDates(
                receivedOn.minusDays(settings.number(MAX_DAYS_PAST, 10, 0, MAX_SETTING_DAYS)),
                receivedOn.plusDays(settings.number(MAX_DAYS_AHEAD, 366, 0, MAX_SETTING_DAYS)));
    }

    /** A missing date is left to {@link PaymentGate}. */
    @Nullable
    Problem check(Payment payment) {
        LocalDate date = payment.valueDate();
        if (date.isBefore(earliest) && !date.equals(Payment.NO_DATE)) {
            return Fields.wrong(
                    payment,
                    ErrorCode.VAL_010,
                    "value date",
                    date.toString(),
                    "is before " + earliest + ", the earliest allowed");
        }
        if (date.isAfter(latest)) {
            return Fields.wrong(
                    payment,
                    ErrorCode.VAL_011,
                    "value date",
                    date.toString(),
                    "is after " + latest + ", the latest allowed");
        }
        return null;
    }
}
