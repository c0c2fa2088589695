package io.h2h.validation;

import org.jspecify.annotations.Nullable;

/** Account numbers that are not IBANs. */
final class LocalAccounts {
    private static final int MAX_LENGTH = 34;

    private LocalAccounts() {}

    /** What is wrong with it, or null. */
    static @Nullable String faultOf(String account) {
        if (account.length() > MAX_LENGTH) {
            return "is longer than " + MAX_LENGTH + " characters";
        }
        if (SpreadsheetDamage.looksLikeAFigure(account)) {
            return SpreadsheetDamage.FIGURE;
        }
        return Ascii.isCode(account, "-/.")
                ? null
                : "is not an account number, which has digits and perhaps letters, '-', '/' or '.'";
    }
}
