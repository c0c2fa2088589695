package io.h2h.reconcile;

import com.google.common.base.Ascii;
import io.h2h.api.Problem;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.Settlement;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Clearing's word on one payment.
 *
 * @param reason ISO's code for a return; empty for a settlement
 * @param refund the core's reference of the credit that gave the partner its money back
 * @param words clearing's own, for the partner
 * @param keptAt since when it has waited for its payment's outcome, if it has
 */
record Notice(
        PaymentId payment,
        BigDecimal amount,
        String currency,
        String reason,
        String refund,
        String words,
        @Nullable Instant keptAt) {
    static final List<String> NEEDED = List.of("payment_id", "outcome", "amount", "currency");

    private static final int MAX_WORDS_CHARS = 210;
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,24}(\\.\\d{1,8}0*)?");
    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}");
    private static final Pattern REASON = Pattern.compile("[A-Z][A-Z0-9]{3}");

    /** The fields are asked for by their columns' names, and are empty if absent. Throws if one is wrong. */
    static Notice of(UnaryOperator<String> fields) {
        String id = upper(fields, "payment_id");
        PaymentId payment = PaymentId.parse(id).orElseThrow(() -> bad("payment_id", id, "a payment id of the gateway"));
        BigDecimal amount = new BigDecimal(matching(fields, "amount", AMOUNT, "a number such as 10.50"));
        String currency = matching(fields, "currency", CURRENCY, "a code such as EUR");
        String outcome = upper(fields, "outcome");
        String refund = fields.apply("refund_reference").strip();
        if (outcome.equals("SETTLED")) {
            if (!refund.isEmpty() || !fields.apply("reason").isBlank()) {
                throw new IllegalArgumentException(
                        "A settlement has no reason and no refund_reference; is it a return?");
            }
            return new Notice(payment, amount, currency, "", "", "", null);
        }
        if (!outcome.equals("RETURNED")) {
            throw bad("outcome", outcome, "SETTLED or RETURNED");
        }
        String reason = matching(fields, "reason", REASON, "an ISO 20022 return reason such as AC04");
        if (!Settlement.isReference(refund)) {
            throw bad("refund_reference", refund, "the core's reference of the credit to the partner's account");
        }
        String words = fields.apply("text").strip();
        return new Notice(
                payment, amount, currency, reason, refund, Ascii.truncate(words, MAX_WORDS_CHARS, "..."), null);
    }

    boolean isReturn() {
        return !reason.isEmpty();
    }

    /** What the partner is told of a return. */
    Problem problem() {
        return Problem.returned(
                reason, ("It was returned, and credited to your account as '" + refund + "'. " + words).strip());
    }

    @Override
    public String toString() {
        String money = amount.toPlainString() + " " + currency;
        return isReturn()
                ? payment + " returned, " + money + ", " + reason + ", refund " + refund
                : payment + " settled, " + money;
    }

    private static String matching(UnaryOperator<String> fields, String name, Pattern form, String wanted) {
        String value = upper(fields, name);
        if (!form.matcher(value).matches()) {
            throw bad(name, value, wanted);
        }
        return value;
    }

    private static String upper(UnaryOperator<String> fields, String name) {
        return fields.apply(name).strip().toUpperCase(Locale.ROOT);
    }

    private static IllegalArgumentException bad(String name, String value, String wanted) {
        return new IllegalArgumentException(name + " " + Problem.quote(value) + " is not " + wanted + ".");
    }
}
