package io.h2h.store.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.Payment;
import java.util.Locale;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * What makes two of a partner's payments the same. Stored keys depend on every detail here. If two different payments
 * agree in all 78 bits, the second is refused, never paid twice.
 *
 * @param hash 64 bits of the reference, both accounts, the amount and the currency
 * @param check 14 more
 * @param day the value date, in days from 1970-01-01
 */
record Key(long hash, int check, int day, boolean referenced) {
    /** Value dates up to so many days apart may be the same payment, exported again. */
    static final int NEAR_DAYS = 5;

    static final int CHECK_BITS = 14;

    private static final int CHECKED_CHARS = 3;
    private static final int BITS_PER_CHAR = 6;

    static Key of(Payment payment) {
        String reference = payment.hasReference() ? payment.reference().strip().toUpperCase(Locale.ROOT) : "";
        String text = reference
                + '\0'
                + payment.debtor().account()
                + '\0'
                + payment.creditor().account()
                + '\0'
                + payment.amount().stripTrailingZeros().toString()
                + '\0'
                + payment.currency().toUpperCase(Locale.ROOT);
        long[] halves = MurmurHash3.hash128x64(text.getBytes(UTF_8));
        long hash = Long.reverseBytes(halves[0]);
        int check = reference.isEmpty() ? (int) Long.reverseBytes(halves[1]) : endOf(reference);
        return new Key(
                hash, check & ((1 << CHECK_BITS) - 1), (int) payment.valueDate().toEpochDay(), !reference.isEmpty());
    }

    private static int endOf(String reference) {
        int end = 0;
        for (int i = Math.max(0, reference.length() - CHECKED_CHARS); i < reference.length(); i++) {
            end = end << BITS_PER_CHAR | (reference.charAt(i) & ((1 << BITS_PER_CHAR) - 1));
        }
        return end;
    }
}
