package io.h2h.transform;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Numbers as {@code -1234.50}. {@link BigDecimal} alone would also take exponents and the digits of any script. */
public final class PlainDecimal {
    public static final int MAX_CHARS = 40;

    private PlainDecimal() {}

    /** Null for anything else. */
    public static @Nullable BigDecimal parse(String text) {
        if (text.length() > MAX_CHARS) {
            return null;
        }
        int digits = 0;
        int points = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits++;
            } else if (c == '.') {
                points++;
            } else if (i > 0 || (c != '-' && c != '+')) {
                return null;
            }
        }
        return digits > 0 && points <= 1 ? new BigDecimal(text) : null;
    }
}
