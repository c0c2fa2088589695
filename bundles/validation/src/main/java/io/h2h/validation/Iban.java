package io.h2h.validation;

import org.jspecify.annotations.Nullable;

/** ISO 13616, in one pass and with no allocation for a good IBAN. National check digits are the creditor's bank's matter. */
final class Iban {
    /** The country and the check digits. */
    private static final int HEAD = 4;
    /** A long below this has room for two more digits. */
    private static final long REDUCE_ABOVE = 10_000_000_000_000_000L;

    private Iban() {}

    /** Tells an IBAN whose check digits were mistyped as letters from a local number. */
    static boolean hasLengthOfItsCountry(String account) {
        String layout = IbanLayouts.of(account);
        return !layout.isEmpty() && account.length() == HEAD + layout.length();
    }

    /** What is wrong with it, or null. */
    static @Nullable String faultOf(String iban) {
        String layout = IbanLayouts.of(iban);
        if (layout.isEmpty()) {
            return "does not start with a country that has IBANs";
        }
        if (iban.length() != HEAD + layout.length()) {
            return "has " + iban.length() + " characters, but an IBAN of " + iban.substring(0, 2) + " has "
                    + (HEAD + layout.length());
        }
        long number = 0;
        for (int step = 0; step < iban.length(); step++) {
            // The head counts as if it stood at the end.
            boolean inHead = step >= layout.length();
            int at = inHead ? step - layout.length() : step + HEAD;
            char allowed = inHead ? "aann".charAt(at) : layout.charAt(step);
            char c = iban.charAt(at);
            if (Ascii.isDigit(c) && allowed != 'a') {
                number = number * 10 + (c - '0');
            } else if (Ascii.isLetter(c) && allowed != 'n') {
                number = number * 100 + (c - 'A' + 10);
            } else {
                return "needs " + nameOf(allowed) + " as character " + (at + 1) + " to be an IBAN";
            }
            if (number > REDUCE_ABOVE) {
                number %= 97;
            }
        }
        // 00, 01 and 99 leave the same remainders as 97, 98 and 02, but are never issued.
        int checkDigits = (iban.charAt(2) - '0') * 10 + (iban.charAt(3) - '0');
        return number % 97 == 1 && checkDigits >= 2 && checkDigits <= 98 ? null : "fails the IBAN check digits";
    }

    private static String nameOf(char allowed) {
        return switch (allowed) {
            case 'n' -> "a digit";
            case 'a' -> "a letter";
            default -> "a letter or digit";
        };
    }
}
