package io.h2h.api;

import static java.util.Objects.requireNonNull;

/**
 * Why a file or a payment was refused or is waiting. Partners read it, so it holds nothing of the bank's insides.
 *
 * @param detail a sentence with the place, the field and the value, such as "Line 7: amount '1,2' is not a number."
 */
public record Problem(ErrorCode code, String detail) {
    private static final int MAX_DETAIL_CHARS = 600;
    private static final int MAX_VALUE_CHARS = 60;
    private static final int ISO_REASON_CHARS = 4;

    public Problem {
        requireNonNull(code, "code");
        detail = shorten(detail, MAX_DETAIL_CHARS);
    }

    /** A problem with one payment; the sentence is given the payment's place in its file. */
    public static Problem at(Payment payment, ErrorCode code, String sentence) {
        return atLine(payment.line(), code, sentence);
    }

    public static Problem atLine(int line, ErrorCode code, String sentence) {
        return new Problem(code, line > 0 ? "Line " + line + ": " + sentence : sentence);
    }

    /** A partner's value, quoted and kept short enough for a sentence. */
    public static String quote(String value) {
        return "'" + shorten(value, MAX_VALUE_CHARS) + "'";
    }

    /** A return by clearing. Its four-character ISO reason leads the detail, and is stored there. */
    public static Problem returned(String isoReason, String sentence) {
        return new Problem(ErrorCode.FIN_011, isoReason + ": " + sentence);
    }

    /** The ISO 20022 reason to report: that of the code, or for a return the one that clearing gave. */
    public String isoReason() {
        return code == ErrorCode.FIN_011 && detail.indexOf(':') == ISO_REASON_CHARS
                ? detail.substring(0, ISO_REASON_CHARS)
                : code.isoReason();
    }

    /** The detail, then what to do about it. */
    public String sentence() {
        return (detail + " " + code.advice()).strip();
    }

    private static String shorten(String text, int maxChars) {
        StringBuilder kept = new StringBuilder();
        text.codePoints().limit(maxChars + 1L).forEach(c -> kept.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
        return kept.codePointCount(0, kept.length()) <= maxChars
                ? kept.toString()
                : kept.substring(0, kept.offsetByCodePoints(0, maxChars - 3)) + "...";
    }
}
