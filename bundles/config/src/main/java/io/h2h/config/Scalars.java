package io.h2h.config;

import io.h2h.api.Accounts;
import io.h2h.api.Problem;
import java.util.Arrays;
import java.util.Currency;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the kinds of single value that occur in several places. Each throws a {@link Fault}. */
final class Scalars {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}");
    private static final Pattern LABEL = Pattern.compile("(?=.*\\S)\\P{Cntrl}{1,200}");
    private static final Pattern ACCOUNT = Pattern.compile("\\p{Graph}{1,34}");
    private static final Set<String> CURRENCIES = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());

    private Scalars() {}

    /** Safe in a path, a log line and a command. */
    static String id(Yaml value) {
        return matching(
                value, value.text(), ID, "up to 64 letters, digits, '_', '.' or '-', starting with a letter or digit");
    }

    /** Text for people. */
    static String label(Yaml value) {
        return matching(value, value.text(), LABEL, "one line of 1 to 200 characters");
    }

    static String account(Yaml value) {
        return normalised(value, ACCOUNT, "an account number of 1 to 34 characters");
    }

    static String currency(Yaml value) {
        if (!CURRENCIES.contains(value.text())) {
            throw mismatch(value, "an ISO 4217 currency code");
        }
        return value.text();
    }

    /** Without spaces and in upper case, as a payment holds its accounts and banks. */
    static String normalised(Yaml value, Pattern form, String expected) {
        return matching(value, Accounts.normalise(value.text()), form, expected);
    }

    static String matching(Yaml value, String text, Pattern form, String expected) {
        if (!form.matcher(text).matches()) {
            throw mismatch(value, expected);
        }
        return text;
    }

    static Fault mismatch(Yaml value, String expected) {
        return value.fault("must be " + expected + ", not " + Problem.quote(Accounts.maskAll(value.text())));
    }

    /** A value's key, to be read as a value itself. */
    static Yaml keyOf(Yaml value, Yaml mapping) {
        return new Yaml.Text(mapping.name(), value.line(), value.name());
    }

    /** How YAML spells a constant. */
    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String[] words(Enum<?>[] constants) {
        return Arrays.stream(constants).map(Scalars::word).toArray(String[]::new);
    }
}
