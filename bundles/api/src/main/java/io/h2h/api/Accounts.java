package io.h2h.api;

import java.util.Locale;
import java.util.regex.Pattern;

/** How account numbers are compared and logged. */
public final class Accounts {
    private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");
    private static final Pattern LONG_NUMBER =
            Pattern.compile("\\b(?:[A-Za-z]{2}\\d{2}[A-Za-z0-9]{11,30}|\\d{7,34})\\b");
    private static final int SHOWN = 4;

    private Accounts() {}

    /** Drops the spaces that people type and folds the case. Nothing else is repaired. */
    public static String normalise(String account) {
        for (int i = 0; i < account.length(); i++) {
            char c = account.charAt(i);
            if (c <= ' ' || c > 'Z') {
                return SPACES.matcher(account).replaceAll("").toUpperCase(Locale.ROOT);
            }
        }
        return account;
    }

    /** Whether a normalised account starts as an IBAN does; says nothing of its validity. */
    public static boolean looksLikeIban(String account) {
        return account.length() > 4
                && Character.isLetter(account.charAt(0))
                && Character.isLetter(account.charAt(1))
                && Character.isDigit(account.charAt(2))
                && Character.isDigit(account.charAt(3));
    }

    public static String mask(String account) {
        return account.length() <= SHOWN ? "****" : "****" + account.substring(account.length() - SHOWN);
    }

    /** Masks whatever could be an account number in text that is going to a log. */
    public static String maskAll(String text) {
        return LONG_NUMBER.matcher(text).replaceAll(found -> mask(found.group()));
    }
}
