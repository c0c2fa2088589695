package io.h2h.validation;

import com.google.common.base.CharMatcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.config.ValidationRule;
import io.h2h.host.config.ValidationRule.Field;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One of a profile's rules, ready to apply. Its pattern runs on RE2/J, whose time is linear in the text. */
final class PartnerRule {
    private final ValidationRule rule;
    private final String label;
    private final Set<String> allowed;
    private final @Nullable Pattern pattern;

    PartnerRule(ValidationRule rule) {
        this.rule = rule;
        label = rule.field().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        allowed = rule.oneOf().stream()
                .map(value -> comparable(rule.field(), value))
                .collect(Collectors.toSet());
        pattern = rule.pattern() == null ? null : compile(rule.pattern());
    }

    void applyTo(PaymentEntry entry) {
        Payment payment = entry.payment();
        if (entry.isRejected() || (rule.currency() != null && !rule.currency().equals(payment.currency()))) {
            return;
        }
        if (rule.pattern() != null && pattern == null) {
            // A file keeps its version of the profile, so it would wait for ever. A rejected payment can be sent again.
            entry.reject(Problem.at(
                    payment,
                    ErrorCode.SYS_003,
                    "the bank's rule for the " + label
                            + " has a pattern that cannot be used. Send this payment again once that is mended."));
            return;
        }
        rule.enforce(entry, breach(payment));
    }

    private @Nullable Problem breach(Payment payment) {
        String value = rule.field().valueIn(payment);
        if (value.isBlank() || (rule.field() == Field.REFERENCE && !payment.hasReference())) {
            return rule.required() ? Fields.missing(payment, label) : null;
        }
        if (rule.maxLength() != null && Fields.isLonger(value, rule.maxLength())) {
            return Fields.tooLong(payment, label, value, rule.maxLength());
        }
        if (pattern != null && !pattern.matches(value)) {
            return Fields.wrong(payment, ErrorCode.VAL_013, label, value, "does not have the agreed form");
        }
        if (!allowed.isEmpty() && !allowed.contains(comparable(rule.field(), value))) {
            return Fields.wrong(payment, ErrorCode.VAL_013, label, value, "is not one of the agreed values");
        }
        return rule.checkRange(payment);
    }

    /** So that an account typed with spaces, or 10 and 10.00, compare equal. */
    private static String comparable(Field field, String value) {
        return switch (field) {
            case DEBIT_ACCOUNT, CREDIT_ACCOUNT, CREDIT_BANK, CURRENCY -> Accounts.normalise(value);
            case AMOUNT ->
                value.indexOf('.') < 0
                        ? value
                        : CharMatcher.is('.')
                                .trimTrailingFrom(CharMatcher.is('0').trimTrailingFrom(value));
            case REFERENCE, BENEFICIARY_NAME, NARRATIVE -> value;
        };
    }

    private static @Nullable Pattern compile(String expression) {
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            return null;
        }
    }
}
