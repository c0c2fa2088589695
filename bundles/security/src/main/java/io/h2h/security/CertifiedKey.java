package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.jspecify.annotations.Nullable;

/**
 * A primary key or subkey, with what its verified self-signatures say of it.
 *
 * @param name for people: the key's id and its owner
 * @param defect why it may never be used, if that is so
 * @param expiresAt its own expiry or its primary key's, whichever is first; {@link Instant#MAX} for none
 * @param revokedAt likewise; {@link Instant#MIN} if the key may have been stolen
 */
record CertifiedKey(
        PGPPublicKey key,
        String name,
        boolean signs,
        boolean encrypts,
        @Nullable Problem defect,
        Instant expiresAt,
        Instant revokedAt) {

    static String idText(long keyId) {
        return HexFormat.of().withUpperCase().toHexDigits(keyId);
    }

    Optional<Problem> obstacleToSigning(Instant time) {
        return obstacle(time)
                .or(
                        () -> signs
                                ? Optional.empty()
                                : Optional.of(
                                        new Problem(
                                                ErrorCode.SEC_003,
                                                "The " + name
                                                        + " is not certified for signing: it lacks the usage flag or a valid back signature.")));
    }

    boolean encryptsAt(Instant time) {
        return encrypts && obstacle(time).isEmpty();
    }

    private Optional<Problem> obstacle(Instant time) {
        if (!time.isBefore(revokedAt)) {
            return Optional.of(new Problem(ErrorCode.SEC_007, "The " + name + " is revoked."));
        }
        if (!time.isBefore(expiresAt)) {
            return Optional.of(new Problem(
                    ErrorCode.SEC_006,
                    "The " + name + " expired at " + expiresAt
                            + "; if it was extended, give the bank the new public key."));
        }
        return Optional.ofNullable(defect);
    }
}
