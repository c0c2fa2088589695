package io.h2h.validation;

/** Digits and letters as account numbers know them: no other script's will do. */
final class Ascii {
    private Ascii() {}

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLetter(char c) {
        return c >= 'A' && c <= 'Z';
    }

    static boolean isDigits(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!isDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** Digits, letters and the given marks, with at least one digit. */
    static boolean isCode(String text, String marks) {
        boolean hasDigit = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isDigit(c)) {
                hasDigit = true;
            } else if (!isLetter(c) && marks.indexOf(c) < 0) {
                return false;
            }
        }
        return hasDigit;
    }
}
