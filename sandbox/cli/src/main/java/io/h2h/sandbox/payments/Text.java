package io.h2h.sandbox.payments;

import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;

/** Fits text to the fields of the older formats. */
final class Text {
    private Text() {}

    /** Cut or padded on the right. */
    static String left(String text, int width) {
        return text.length() >= width ? text.substring(0, width) : text + " ".repeat(width - text.length());
    }

    /** Padded with zeros. Only the last digits are kept, as in a hash total. */
    static String digits(long number, int width) {
        return end("0".repeat(width) + number, width);
    }

    static String end(String text, int maxChars) {
        return text.substring(Math.max(0, text.length() - maxChars));
    }

    /** In SWIFT's character set, which is part of ASCII: accents are dropped, and other signs become dots. */
    static String plain(String text) {
        StringBuilder plain = new StringBuilder();
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFD);
        for (int i = 0; i < decomposed.length(); i++) {
            char c = decomposed.charAt(i);
            if (Character.getType(c) != Character.NON_SPACING_MARK) {
                plain.append((c < 128 && Character.isLetterOrDigit(c)) || " /-?().,'+".indexOf(c) >= 0 ? c : '.');
            }
        }
        return plain.toString();
    }

    static String yymmdd(LocalDate date) {
        return DateTimeFormatter.BASIC_ISO_DATE.format(date).substring(2);
    }
}
