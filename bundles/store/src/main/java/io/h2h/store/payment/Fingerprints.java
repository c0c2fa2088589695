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
 * <p>The partner's number fills the first 32 bits, so no partner can make its payment collide with another's. A
 * partner's own payments collide by chance at one in 2^96, and then the second is refused rather than paid twice.
 */
final class Fingerprints {
    private static final HashFunction HASH = Hashing.murmur3_128();
    private static final char SEPARATOR = '\0';

    private final long keySpace;
    private final StringBuilder text = new StringBuilder();

    Fingerprints(int keySpace) {
        this.keySpace = (long) keySpace << Integer.SIZE;
    }

    UUID of(Payment payment) {
        BigDecimal amount = payment.amount().stripTrailingZeros();
        text.setLength(0);
        text.append(payment.hasReference() ? payment.reference().strip().toUpperCase(Locale.ROOT) : "")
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
        return new UUID(keySpace | Integer.toUnsignedLong(hash.getInt()), hash.getLong());
    }
}
