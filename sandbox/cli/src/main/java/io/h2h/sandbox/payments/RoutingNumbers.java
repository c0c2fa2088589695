package io.h2h.sandbox.payments;

/** Makes and checks ABA routing numbers, apart from the gateway's own code so that each checks the other. */
public final class RoutingNumbers {
    private static final int[] WEIGHTS = {3, 7, 1, 3, 7, 1, 3, 7};

    private RoutingNumbers() {}

    /** One for the IBAN's country, whose check digit is right if the IBAN's are. */
    static String standingFor(String iban) {
        String bank = "0210" + Text.digits(iban.substring(0, 2).hashCode(), 4);
        return bank + (checkDigit(bank) + (Ibans.hasRightCheckDigits(iban) ? 0 : 1)) % 10;
    }

    public static boolean hasRightCheckDigit(String routingNumber) {
        return routingNumber.charAt(WEIGHTS.length) - '0' == checkDigit(routingNumber);
    }

    private static int checkDigit(String digits) {
        int sum = 0;
        for (int i = 0; i < WEIGHTS.length; i++) {
            sum += WEIGHTS[i] * (digits.charAt(i) - '0');
        }
        return Math.floorMod(-sum, 10);
    }
}
