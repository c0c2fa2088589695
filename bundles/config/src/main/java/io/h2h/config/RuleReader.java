package io.h2h.config;

import com.google.re2j.PatternSyntaxException;
import io.h2h.host.config.ValidationRule;
import io.h2h.host.config.ValidationRule.Field;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Reads one of a profile's {@code rules}. */
final class RuleReader {
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,5})?");
    private static final int MAX_PATTERN_CHARS = 1000;
    private static final int MAX_LENGTH = 10_000;

    private RuleReader() {}

    static ValidationRule read(Yaml source, Faults faults) {
        int before = faults.count();
        Section section = new Section(source, faults)
                .allowOnly(
                        "field",
                        "required",
                        "pattern",
                        "maxLength",
                        "oneOf",
                        "min",
                        "max",
                        "currency",
                        "action",
                        "message");
        Field field = section.required("field", RuleReader::field).orElse(Field.REFERENCE);
        ValidationRule rule = new ValidationRule(
                field,
                section.flag("required", false),
                section.optional("pattern", RuleReader::pattern).orElse(null),
                section.number("maxLength", 1, MAX_LENGTH).orElse(null),
                Located.distinctValues(section.list("oneOf", value -> allowedValue(field, value))),
                section.optional("min", RuleReader::amount).orElse(null),
                section.optional("max", RuleReader::amount).orElse(null),
                section.optional("currency", Scalars::currency).orElse(null),
                section.choice("action", "reject", "hold").orElse("reject").equals("hold"),
                section.optional("message", Scalars::label).orElse(null));
        if (faults.count() == before) {
            checkConditions(rule, section, source.line());
        }
        return rule;
    }

    private static void checkConditions(ValidationRule rule, Section section, int line) {
        List<String> forText = List.of("pattern", "maxLength", "oneOf");
        List<String> forAmount = List.of("min", "max");
        // 10.5 and 10.50 are one amount and two texts.
        List<String> fitting = rule.field() == Field.AMOUNT ? forAmount : forText;
        for (String condition : rule.field() == Field.AMOUNT ? forText : forAmount) {
            if (section.has(condition)) {
                throw new Fault(
                        section.lineOf(condition),
                        "'" + condition + "' does not fit the field " + Scalars.word(rule.field()) + "; use "
                                + String.join(", ", fitting));
            }
        }
        if (!rule.required() && fitting.stream().noneMatch(section::has)) {
            throw new Fault(line, "the rule has no condition; use required, " + String.join(", ", fitting));
        }
        if (section.has("oneOf") && rule.oneOf().isEmpty()) {
            throw new Fault(section.lineOf("oneOf"), "'oneOf' must list at least one value");
        }
        if (rule.min() != null && rule.max() != null && rule.min().compareTo(rule.max()) > 0) {
            throw new Fault(section.lineOf("min"), "'min' is more than 'max'");
        }
    }

    private static Field field(Yaml value) {
        return Arrays.stream(Field.values())
                .filter(field -> Scalars.word(field).equals(value.text()))
                .findFirst()
                .orElseThrow(() ->
                        Scalars.mismatch(value, "one of " + String.join(", ", Scalars.words(Field.values()))));
    }

    private static String pattern(Yaml value) {
        if (value.text().length() > MAX_PATTERN_CHARS) {
            throw value.fault("is longer than " + MAX_PATTERN_CHARS + " characters");
        }
        try {
            // The engine that will run it, which has no look-ahead or back-references.
            return com.google.re2j.Pattern.compile(value.text()).pattern();
        } catch (PatternSyntaxException e) {
            throw value.fault("is not a regular expression: " + e.getDescription());
        }
    }

    /** In the form in which a payment holds the field, or it could never match. */
    private static String allowedValue(Field field, Yaml value) {
        return switch (field) {
            case DEBIT_ACCOUNT, CREDIT_ACCOUNT, CREDIT_BANK -> Scalars.account(value);
            case CURRENCY -> Scalars.currency(value);
            default -> value.text();
        };
    }

    private static BigDecimal amount(Yaml value) {
        return new BigDecimal(Scalars.matching(value, value.text(), AMOUNT, "an amount such as 1500 or 1500.50"));
    }
}
