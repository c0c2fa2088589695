package io.h2h.flows.content;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A payment as the map that a flow sees. It cannot be changed; {@link #amended} makes another. */
public final class PaymentView extends AbstractMap<String, Object> {
    /** The exchange property that keeps the payment at hand, whatever becomes of the body. */
    public static final String PROPERTY = "payment";

    private static final List<String> FIXED = List.of("id", "line", "batchId", "reference", "debtorName");
    private static final List<String> AMENDABLE = List.of(
            "debitAccount",
            "creditAccount",
            "creditBank",
            "beneficiaryName",
            "amount",
            "currency",
            "valueDate",
            "narrative",
            "details");
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?");
    private static final int MAX_TEXT_CHARS = 140;
    private static final int MAX_DETAILS = 50;

    private final PaymentEntry entry;
    private final Payment payment;

    public PaymentView(PaymentEntry entry) {
        this(entry, entry.payment());
    }

    private PaymentView(PaymentEntry entry, Payment payment) {
        this.entry = entry;
        this.payment = payment;
    }

    public Payment payment() {
        return payment;
    }

    @Override
    public @Nullable Object get(Object field) {
        return switch (String.valueOf(field)) {
            case "id" -> entry.id();
            case "line" -> payment.line();
            case "batchId" -> payment.batchId();
            case "reference" -> payment.reference();
            case "debtorName" -> payment.debtor().name();
            case "debitAccount" -> payment.debtor().account();
            case "creditAccount" -> payment.creditor().account();
            case "creditBank" -> payment.creditor().bank();
            case "beneficiaryName" -> payment.creditor().name();
            case "amount" -> payment.amount();
            case "currency" -> payment.currency();
            case "valueDate" -> payment.valueDate().toString();
            case "narrative" -> payment.narrative();
            case "details" -> payment.details();
            default -> null;
        };
    }

    /** A misspelt field must not read as nothing, or a rule about it would let every payment through. */
    public Object require(String field) {
        Object value = get(field);
        if (value == null) {
            throw new IllegalArgumentException(
                    "A payment has no field " + Problem.quote(field) + "; it has " + keySet());
        }
        return value;
    }

    @Override
    public Set<Entry<String, Object>> entrySet() {
        return Maps.toMap(Iterables.concat(FIXED, AMENDABLE), this::require).entrySet();
    }

    /** Throws {@link IllegalArgumentException} for a field or a value that a payment cannot have. */
    public PaymentView amended(Map<?, ?> fields) {
        Payment next = payment;
        for (Entry<?, ?> field : fields.entrySet()) {
            String name = String.valueOf(field.getKey());
            if (!require(name).equals(field.getValue()) && Values.ORDER.compare(require(name), field.getValue()) != 0) {
                next = amend(next, name, field.getValue());
            }
        }
        return new PaymentView(entry, next);
    }

    private static Payment amend(Payment payment, String field, @Nullable Object value) {
        if (field.equals("details") && value instanceof Map<?, ?> given && given.size() <= MAX_DETAILS) {
            Map<String, String> details = new HashMap<>(payment.details());
            given.forEach((name, detail) -> details.put(text(field, name), text(field, detail)));
            return payment.withDetails(details);
        }
        String text = text(field, value);
        Party debtor = payment.debtor();
        Party creditor = payment.creditor();
        return switch (field) {
            case "debitAccount" -> payment.withParties(debtor.withAccount(text), creditor);
            case "creditAccount" -> payment.withParties(debtor, creditor.withAccount(text));
            case "creditBank" -> payment.withParties(debtor, creditor.withBank(text));
            case "beneficiaryName" -> payment.withParties(debtor, creditor.withName(text));
            case "amount" -> {
                if (!AMOUNT.matcher(text).matches()) {
                    throw new IllegalArgumentException("The amount " + Problem.quote(text) + " is not a plain decimal");
                }
                yield payment.withAmount(new BigDecimal(text), payment.currency());
            }
            case "currency" -> payment.withAmount(payment.amount(), text);
            case "valueDate" -> payment.withValueDate(LocalDate.parse(text));
            case "narrative" -> payment.withNarrative(text);
            default ->
                throw new IllegalArgumentException(
                        "A flow cannot amend " + Problem.quote(field) + " so; it can amend " + AMENDABLE);
        };
    }

    private static String text(String field, @Nullable Object value) {
        // A number has lost its leading zeros, so it cannot stand for an account.
        Object given = value instanceof Number && field.equals("amount") ? Values.toJson(value) : value;
        if (given instanceof String text && text.length() <= MAX_TEXT_CHARS) {
            return text;
        }
        throw new IllegalArgumentException(
                Problem.quote(field) + " must be text of up to " + MAX_TEXT_CHARS + " characters");
    }
}
