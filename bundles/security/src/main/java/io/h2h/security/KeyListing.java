package io.h2h.security;

import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.Keys.State;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.bcpg.BCPGKey;
import org.bouncycastle.bcpg.DSAPublicBCPGKey;
import org.bouncycastle.bcpg.ECPublicBCPGKey;
import org.bouncycastle.bcpg.ElGamalPublicBCPGKey;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.bcpg.RSAPublicBCPGKey;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.jspecify.annotations.Nullable;

/** Keys as operators see them. */
final class KeyListing {
    static final Duration EXPIRING_WITHIN = Duration.ofDays(30);

    private static final Map<String, String> CURVES = Map.of(
            "1.3.6.1.4.1.11591.15.1", "Ed25519",
            "1.3.6.1.4.1.3029.1.5.1", "X25519",
            "1.3.101.110", "X25519",
            "1.3.101.111", "X448",
            "1.3.101.112", "Ed25519",
            "1.3.101.113", "Ed448");

    private KeyListing() {}

    /** Keys that cannot be read give one row that says why. */
    static List<Keys.Key> of(
            @Nullable String partnerId, Supplier<List<CertifiedKey>> keys, Instant now, boolean retired) {
        List<Keys.Key> rows = new ArrayList<>();
        try {
            String primary = "";
            for (CertifiedKey key : keys.get()) {
                String fingerprint = KeyRings.fingerprint(key.key());
                primary = key.key().isMasterKey() ? fingerprint : primary;
                Problem defect = key.defect();
                rows.add(new Keys.Key(
                        partnerId,
                        fingerprint,
                        primary,
                        algorithm(key.key()),
                        use(key),
                        key.expiresAt().equals(Instant.MAX) ? null : key.expiresAt(),
                        retired ? State.RETIRED : state(key, now),
                        defect == null ? key.name() : defect.detail()));
            }
        } catch (GatewayException e) {
            rows.add(new Keys.Key(
                    partnerId, "", "", "", "", null, State.UNUSABLE, e.problem().detail()));
        }
        return rows;
    }

    private static State state(CertifiedKey key, Instant now) {
        if (!now.isBefore(key.revokedAt())) {
            return State.REVOKED;
        }
        if (!now.isBefore(key.expiresAt())) {
            return State.EXPIRED;
        }
        if (key.defect() != null) {
            return State.UNUSABLE;
        }
        return now.plus(EXPIRING_WITHIN).isBefore(key.expiresAt()) ? State.ACTIVE : State.EXPIRING;
    }

    private static String use(CertifiedKey key) {
        if (key.signs()) {
            return key.encrypts() ? "sign, encrypt" : "sign";
        }
        return key.encrypts() ? "encrypt" : "certify";
    }

    private static String algorithm(PGPPublicKey key) {
        BCPGKey material = key.getPublicKeyPacket().getKey();
        if (material instanceof ECPublicBCPGKey point) {
            String oid = point.getCurveOID().getId();
            String known = CURVES.get(oid);
            return known != null
                    ? known
                    : Objects.requireNonNullElse(ECNamedCurveTable.getName(point.getCurveOID()), oid);
        }
        if (material instanceof RSAPublicBCPGKey) {
            return "RSA " + key.getBitStrength();
        }
        if (material instanceof DSAPublicBCPGKey) {
            return "DSA " + key.getBitStrength();
        }
        if (material instanceof ElGamalPublicBCPGKey) {
            return "ElGamal " + key.getBitStrength();
        }
        return switch (key.getAlgorithm()) {
            case PublicKeyAlgorithmTags.X25519 -> "X25519";
            case PublicKeyAlgorithmTags.X448 -> "X448";
            case PublicKeyAlgorithmTags.Ed25519 -> "Ed25519";
            case PublicKeyAlgorithmTags.Ed448 -> "Ed448";
            default -> "number " + key.getAlgorithm();
        };
    }
}
