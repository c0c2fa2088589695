package io.h2h.host.config;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partner's own rule for one field of a payment. Each condition that is present must hold; all but {@code required}
 * pass an empty field.
 *
 * @param pattern a regular expression for the whole value
 * @param oneOf the allowed values; empty allows all
 * @param min for {@link Field#AMOUNT} only, as is {@code max}
 * @param currency when present, the rule applies only to payments in it
 * @param hold hold a payment that breaks the rule, rather than reject it
 * @param message replaces the sentence that the partner reads
 */
public record ValidationRule(
        Field field,
        boolean required,
        @Nullable String pattern,
        @Nullable Integer maxLength,
        List<String> oneOf,
        @Nullable BigDecimal min,
        @Nullable BigDecimal max,
        @Nullable String currency,
        boolean hold,
        @Nullable String message) {

    /** The problem with an amount outside {@code min} and {@code max}; null if it is inside, or in another currency. */
    public @Nullable Problem checkRange(Payment payment) {
        if (currency != null && !currency.equals(payment.currency())) {
            return null;
        }
        if (min != null && payment.amount().compareTo(min) < 0) {
            return outOfRange(payment, ErrorCode.VAL_018, "below", min);
        }
        return max != null && payment.amount().compareTo(max) > 0
                ? outOfRange(payment, ErrorCode.VAL_014, "above", max)
                : null;
    }

    /** Holds or rejects a payment for a breach of this rule, if there is one. */
    public void enforce(PaymentEntry entry, @Nullable Problem breach) {
        if (breach == null) {
            return;
        }
        // The advice of the breach's own code is to resend, which would pay a held payment twice.
        ErrorCode code = hold ? ErrorCode.VAL_016 : breach.code();
        Problem problem =
                message == null ? new Problem(code, breach.detail()) : Problem.at(entry.payment(), code, message);
        if (hold) {
            entry.hold(problem);
        } else {
            entry.reject(problem);
        }
    }

    private static Problem outOfRange(Payment payment, ErrorCode code, String side, BigDecimal bound) {
        return Problem.at(
                payment,
                code,
                "amount " + Problem.quote(payment.amount().toPlainString()) + " is " + side + " the agreed "
                        + bound.toPlainString() + ".");
    }

    /** In YAML, a field is named in lower case, as its CSV column is. */
    public enum Field {
        REFERENCE,
        DEBIT_ACCOUNT,
        CREDIT_ACCOUNT,
        CREDIT_BANK,
        BENEFICIARY_NAME,
        AMOUNT,
        CURRENCY,
        NARRATIVE;

        public String valueIn(Payment payment) {
            return switch (this) {
                case REFERENCE -> payment.reference();
                case DEBIT_ACCOUNT -> payment.debtor().account();
                case CREDIT_ACCOUNT -> payment.creditor().account();
                case CREDIT_BANK -> payment.creditor().bank();
                case BENEFICIARY_NAME -> payment.creditor().name();
                case AMOUNT -> payment.amount().toPlainString();
                case CURRENCY -> payment.currency();
                case NARRATIVE -> payment.narrative();
            };
        }
    }
}
