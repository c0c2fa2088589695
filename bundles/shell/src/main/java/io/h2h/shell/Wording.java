package io.h2h.shell;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the gateway's values read on the console. */
final class Wording {
    /** Beyond this, an amount written out in full could fill the memory. */
    private static final int MAX_PLAIN_SCALE = 100;

    private static final Map<String, Integer> MINOR_DIGITS = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

    private Wording() {}

    /** Exact, with at least the currency's minor digits. */
    static String amount(BigDecimal amount, String currency) {
        if (Math.abs((long) amount.scale()) > MAX_PLAIN_SCALE) {
            return amount.toString();
        }
        int digits = MINOR_DIGITS.getOrDefault(currency, -1);
        if (digits < 0) {
            return amount.toPlainString();
        }
        return amount.setScale(Math.max(digits, amount.stripTrailingZeros().scale()))
                .toPlainString();
    }

    static String money(BigDecimal amount, String currency) {
        return amount(amount, currency) + " " + currency;
    }

    static @Nullable String date(LocalDate date) {
        return date.equals(Payment.NO_DATE) ? null : date.toString();
    }

    static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    /** As a partner reads it: ISO's code, the cause and the advice. */
    static String reason(Problem problem) {
        return problem.isoReason() + " " + problem.sentence();
    }

    /** As an operator reads it: our code and the cause. */
    static String cause(@Nullable Problem problem) {
        return problem == null ? "" : problem.code() + " " + problem.detail();
    }

    static String counts(Map<Status, Long> counts) {
        return new TreeMap<>(counts)
                .entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", "));
    }
}
