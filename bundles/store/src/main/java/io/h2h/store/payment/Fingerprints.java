package io.h2h.store.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.h2h.api.Payment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.UUID;

/**
 * What makes two of a partner's payments the same, but for the value date. Stored keys depend on every detail here.
 *
 * <p>The partner's number fills the first 24 bits, so no partner can make its payment collide with another's. The next
 * 40 come from the reference, in such a way that references which count upwards are neighbours in the index. The last
 * 64 are a hash of it all; if two payments of a partner collide there too, the second is refused, never paid twice.
 */
final class Fingerprints {
    private static final HashFunction HASH = Hashing.murmur3_128();
    private static final char SEPARATOR = '\0';

    private static final int ORDERED_CHARS = 3;
    private static final int BITS_PER_CHAR = 6;
    private static final int PLACE_BITS = 40;

    private final long keySpace;
    private final StringBuilder text = new StringBuilder();

    Fingerprints(int keySpace) {
        this.keySpace = (long) keySpace << PLACE_BITS;
    }

    UUID of(Payment payment) {
        BigDecimal amount = payment.amount().stripTrailingZeros();
        String reference = payment.hasReference() ? payment.reference().strip().toUpperCase(Locale.ROOT) : "";
        text.setLength(0);
        text.append(reference)
                .append(SEPARATOR)
                .append(payment.debtor().account())
                .append(SEPARATOR)
                .append(payment.creditor().account())
                .append(SEPARATOR)
                .append(amount)
                .append(SEPARATOR)
                .append(payment.currency().toUpperCase(Locale.ROOT));
        ByteBuffer hash =
                ByteBuffer.wrap(HASH.hashBytes(text.toString().getBytes(UTF_8)).asBytes());
        long identity = hash.getLong();
        long place = reference.isEmpty() ? hash.getLong() : placeOf(reference);
        return new UUID(keySpace | (place & ((1L << PLACE_BITS) - 1)), identity);
    }

    /** A hash of all but the last three characters, then the low bits of those three. */
    private static long placeOf(String reference) {
        int stem = Math.max(0, reference.length() - ORDERED_CHARS);
        long place = reference.substring(0, stem).hashCode();
        for (int i = stem; i < reference.length(); i++) {
            place = place << BITS_PER_CHAR | (reference.charAt(i) & ((1 << BITS_PER_CHAR) - 1));
        }
        return place;
    }
}
