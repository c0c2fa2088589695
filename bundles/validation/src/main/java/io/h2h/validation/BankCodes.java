package io.h2h.validation;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** BICs (ISO 9362) and the codes of local clearing systems. */
final class BankCodes {
    private static final int MAX_CLEARING_CODE = 35;
    /** The institution and the country. */
    private static final int BIC_HEAD = 6;

    /** Kosovo has BICs but no ISO 3166 code. */
    private static final Set<String> COUNTRIES =
            Stream.concat(Stream.of(Locale.getISOCountries()), Stream.of("XK")).collect(Collectors.toSet());

    private BankCodes() {}

    /** What is wrong with it, or null. A bank that is not given is not wrong. */
    static @Nullable String faultOf(String bank) {
        if (bank.isEmpty() || isBic(bank)) {
            return null;
        }
        if (SpreadsheetDamage.looksLikeAFigure(bank)) {
            return SpreadsheetDamage.FIGURE;
        }
        boolean clearingCode = !startsAsBic(bank) && bank.length() <= MAX_CLEARING_CODE && Ascii.isCode(bank, "-");
        return clearingCode
                ? null
                : "is neither a clearing code nor a BIC, which has 8 or 11 characters with a country as the 5th and 6th";
    }

    static boolean isBic(String bank) {
        if (bank.length() != 8 && bank.length() != 11) {
            return false;
        }
        for (int i = 0; i < bank.length(); i++) {
            if (!Ascii.isLetter(bank.charAt(i)) && !Ascii.isDigit(bank.charAt(i))) {
                return false;
            }
        }
        return COUNTRIES.contains(countryOf(bank));
    }

    static String countryOf(String bic) {
        return bic.substring(4, BIC_HEAD);
    }

    private static boolean startsAsBic(String bank) {
        int letters = 0;
        while (letters < bank.length() && Ascii.isLetter(bank.charAt(letters))) {
            letters++;
        }
        return letters >= BIC_HEAD;
    }
}
