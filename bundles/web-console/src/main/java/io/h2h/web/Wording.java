package io.h2h.web;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How values read on a page. */
final class Wording {

    /** Beyond this, an amount written out in full could fill the memory. */
    private static final int MAX_PLAIN_SCALE = 30;

    private static final Map<String, Currency> CURRENCIES = Currency.getAvailableCurrencies().stream()
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, currency -> currency));
    private static final Pattern CONSTANT = Pattern.compile("[A-Z_]+");
    private static final Map<String, String> PLAINER = Map.of(
            "SETTLING", "Sent to clearing",
            "DOUBT", "In doubt",
            "REVIEW", "For review",
            "STEP_OK", "Step done",
            "PAYMENT_SETTLING", "Payment sent to clearing");

    /** An amount as it is shown. */
    record Money(String amount, String currency) {}

    private Wording() {}

    static String number(long number) {
        return NumberFormat.getIntegerInstance(Locale.UK).format(number);
    }

    static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Never rounded, and with at least the currency's minor digits. */
    static Money money(BigDecimal amount, String currency) {
        if (Math.abs((long) amount.scale()) > MAX_PLAIN_SCALE) {
            return new Money(amount.toString(), currency);
        }
        Currency known = CURRENCIES.get(currency);
        NumberFormat format = NumberFormat.getNumberInstance(Locale.UK);
        format.setMaximumFractionDigits(MAX_PLAIN_SCALE);
        format.setMinimumFractionDigits(known == null ? 0 : known.getDefaultFractionDigits());
        return new Money(format.format(amount), currency);
    }

    static List<Money> money(Map<String, BigDecimal> byCurrency) {
        return new TreeMap<>(byCurrency)
                .entrySet().stream()
                        .map(sum -> money(sum.getValue(), sum.getKey()))
                        .toList();
    }

    /** {@code DEAD_LETTER} reads "Dead letter"; other text stays as it is. */
    static String words(String constant) {
        return CONSTANT.matcher(constant).matches()
                ? PLAINER.getOrDefault(
                        constant,
                        constant.charAt(0)
                                + constant.substring(1).toLowerCase(Locale.ROOT).replace('_', ' '))
                : constant;
    }

    /** In minutes, or in seconds if it is short. */
    static String span(Duration time) {
        return time.toMinutes() > 1
                ? count(time.toMinutes(), "minute")
                : count(Math.max(1, time.toSeconds()), "second");
    }
}
