package io.h2h.sandbox.payments;

/** Makes IBANs and tells good check digits from bad, apart from the gateway's own code so that each checks the other. */
public final class Ibans {
    private static final int MODULUS = 97;

    private Ibans() {}

    public static String of(String country, String nationalPart) {
        return assemble(country, 98 - remainder(nationalPart + country + "00"), nationalPart);
    }

    /** The same account with check digits that are well formed but wrong. */
    public static String mistyped(String iban) {
        int right = Integer.parseInt(iban.substring(2, 4));
        return assemble(iban.substring(0, 2), right < 50 ? right + 7 : right - 7, iban.substring(4));
    }

    public static boolean hasRightCheckDigits(String iban) {
        return remainder(iban.substring(4) + iban.substring(0, 4)) == 1;
    }

    public static boolean looksLikeOne(String account) {
        return account.length() > 4 && Character.isLetter(account.charAt(0));
    }

    private static String assemble(String country, int checkDigits, String nationalPart) {
        return country + (checkDigits < 10 ? "0" : "") + checkDigits + nationalPart;
    }

    private static int remainder(String text) {
        int remainder = 0;
        for (int i = 0; i < text.length(); i++) {
            int value = Character.digit(text.charAt(i), Character.MAX_RADIX);
            remainder = (remainder * (value < 10 ? 10 : 100) + value) % MODULUS;
        }
        return remainder;
    }
}
