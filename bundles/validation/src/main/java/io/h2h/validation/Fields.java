package io.h2h.validation;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/** The fields that every payment needs, and how long text may be. */
final class Fields {
    private static final int MAX_ID = 35;
    private static final int MAX_NAME = 140;
    /** ISO 20022 allows any number of lines of 140 characters. */
    private static final int MAX_NARRATIVE = 4_000;

    private Fields() {}

    static @Nullable Problem check(Payment payment) {
        if (payment.debtor().account().isEmpty()) {
            return missing(payment, "debit account");
        } else if (payment.creditor().account().isEmpty()) {
            return missing(payment, "credit account");
        } else if (payment.creditor().name().isBlank()) {
            return missing(payment, "beneficiary name");
        } else if (isLonger(payment.reference(), MAX_ID)) {
            return tooLong(payment, "reference", payment.reference(), MAX_ID);
        } else if (isLonger(payment.instructionId(), MAX_ID)) {
            return tooLong(payment, "instruction id", payment.instructionId(), MAX_ID);
        } else if (isLonger(payment.creditor().name(), MAX_NAME)) {
            return tooLong(payment, "beneficiary name", payment.creditor().name(), MAX_NAME);
        } else if (isLonger(payment.debtor().name(), MAX_NAME)) {
            return tooLong(payment, "debtor name", payment.debtor().name(), MAX_NAME);
        } else if (isLonger(payment.narrative(), MAX_NARRATIVE)) {
            return tooLong(payment, "narrative", payment.narrative(), MAX_NARRATIVE);
        }
        return null;
    }

    /** In characters as people count them, not in UTF-16 units. */
    static boolean isLonger(String text, int maxChars) {
        return text.length() > maxChars && text.codePointCount(0, text.length()) > maxChars;
    }

    static Problem missing(Payment payment, String field) {
        return Problem.at(payment, ErrorCode.VAL_001, "the " + field + " is missing.");
    }

    static Problem tooLong(Payment payment, String field, String value, int maxChars) {
        return wrong(payment, ErrorCode.VAL_013, field, value, "is longer than " + maxChars + " characters");
    }

    /** The complaint continues a sentence that starts with the field and its value. */
    static Problem wrong(Payment payment, ErrorCode code, String field, String value, String complaint) {
        return Problem.at(payment, code, field + " " + Problem.quote(value) + " " + complaint + ".");
    }
}
