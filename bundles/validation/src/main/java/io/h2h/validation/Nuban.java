package io.h2h.validation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nigeria's account numbers, by the Central Bank of Nigeria's standards of 2010 and 2020. */
final class Nuban {
    private static final int LENGTH = 10;
    private static final int SHORT_CODE = 3;
    private static final int OTHER_INSTITUTION_CODE = 5;
    private static final int FULL_CODE = 6;
    /** A bank's short code and then its branch. */
    private static final int SORT_CODE = 9;

    private static final int[] WEIGHTS = {3, 7, 3};

    private Nuban() {}

    static boolean isBankCode(String code) {
        return switch (code.length()) {
            case SHORT_CODE, OTHER_INSTITUTION_CODE, FULL_CODE, SORT_CODE -> Ascii.isDigits(code);
            default -> false;
        };
    }

    /** For a code that is not {@link #isBankCode}. */
    static String faultOfBankCode(String code) {
        return "is not a Nigerian bank code of 3, 5 or 6 digits" + hintIfShort(code, SORT_CODE);
    }

    /** What is wrong with it, or null. The check digit must fit one of the bank's codes, if any is known. */
    static @Nullable String faultOf(String account, List<String> bankCodes) {
        if (account.length() != LENGTH || !Ascii.isDigits(account)) {
            return "is not a NUBAN of " + LENGTH + " digits" + hintIfShort(account, LENGTH);
        }
        for (String code : bankCodes) {
            if ((weighBank(code) + weigh(account, LENGTH - 1) + account.charAt(LENGTH - 1) - '0') % 10 == 0) {
                return null;
            }
        }
        return bankCodes.isEmpty() ? null : "fails the NUBAN check digit for bank " + String.join(" or ", bankCodes);
    }

    /** A short code counts as if led by 000, which weighs nothing, and another institution's as if led by 9. */
    private static int weighBank(String code) {
        return switch (code.length()) {
            case OTHER_INSTITUTION_CODE -> weigh("9" + code, FULL_CODE);
            case FULL_CODE -> weigh(code, FULL_CODE);
            default -> weigh(code, SHORT_CODE);
        };
    }

    private static int weigh(String digits, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += (digits.charAt(i) - '0') * WEIGHTS[i % WEIGHTS.length];
        }
        return sum;
    }

    private static String hintIfShort(String number, int length) {
        return number.length() < length && Ascii.isDigits(number) ? SpreadsheetDamage.LOST_ZEROS : "";
    }
}
