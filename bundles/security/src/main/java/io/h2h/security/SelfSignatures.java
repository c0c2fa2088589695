package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Streams;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.bcpg.BCPGKey;
import org.bouncycastle.bcpg.DSAPublicBCPGKey;
import org.bouncycastle.bcpg.ElGamalPublicBCPGKey;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyPacket;
import org.bouncycastle.bcpg.PublicKeyUtils;
import org.bouncycastle.bcpg.RSAPublicBCPGKey;
import org.bouncycastle.bcpg.SignatureSubpacketTags;
import org.bouncycastle.bcpg.sig.KeyFlags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureSubpacketVector;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;
import org.jspecify.annotations.Nullable;

/** Works out what a key ring's own signatures allow each of its keys to do. */
final class SelfSignatures {
    private static final int MIN_MODULUS_BITS = 2048;
    private static final int ENCRYPT = KeyFlags.ENCRYPT_COMMS | KeyFlags.ENCRYPT_STORAGE;
    private static final Comparator<PGPSignature> BY_AGE =
            Comparator.comparing(s -> s.getCreationTime().toInstant());

    @FunctionalInterface
    private interface Proof {
        boolean holds(PGPSignature signature) throws PGPException;
    }

    private SelfSignatures() {}

    static List<CertifiedKey> certify(PGPKeyRing ring) {
        CertifiedKey primary = primary(ring.getPublicKey());
        return Streams.stream(ring.getPublicKeys())
                .map(key -> key.isMasterKey() ? primary : subkey(key, primary))
                .toList();
    }

    /** When a signature itself lapses; {@link Instant#MAX} for never. */
    static Instant expiryOf(PGPSignature signature) {
        PGPSignatureSubpacketVector signed = signature.getHashedSubPackets();
        return after(signature.getCreationTime().toInstant(), signed == null ? 0 : signed.getSignatureExpirationTime());
    }

    private static CertifiedKey primary(PGPPublicKey key) {
        Optional<PGPSignature> direct =
                newest(key.getSignaturesOfType(PGPSignature.DIRECT_KEY), key, s -> s.verifyCertification(key));
        Optional<PGPSignature> onUserId = Streams.stream(key.getRawUserIDs())
                .flatMap(id -> newest(key.getSignaturesForID(id), key, s -> s.verifyCertification(id, key)).stream())
                .filter(PGPSignature::isCertification)
                .max(BY_AGE);
        List<PGPSignature> bindings =
                Streams.concat(onUserId.stream(), direct.stream()).toList();
        return describe(key, key, bindings, true);
    }

    private static CertifiedKey subkey(PGPPublicKey key, CertifiedKey primary) {
        PGPPublicKey owner = primary.key();
        Optional<PGPSignature> binding = newest(
                key.getSignaturesOfType(PGPSignature.SUBKEY_BINDING), owner, s -> s.verifyCertification(owner, key));
        // Without the subkey's own consent, anyone could claim another's signing key as a subkey.
        boolean consents = binding.flatMap(
                        s -> newest(backSignatures(s), key, back -> back.verifyCertification(owner, key)))
                .isPresent();
        CertifiedKey own = describe(key, owner, binding.stream().toList(), consents);
        return new CertifiedKey(
                key,
                own.name(),
                own.signs(),
                own.encrypts(),
                own.defect() != null ? own.defect() : primary.defect(),
                earliest(Stream.of(own.expiresAt(), primary.expiresAt())),
                earliest(Stream.of(own.revokedAt(), primary.revokedAt())));
    }

    private static CertifiedKey describe(
            PGPPublicKey key, PGPPublicKey owner, List<PGPSignature> bindings, boolean consents) {
        String name = "key " + CertifiedKey.idText(key.getKeyID())
                + Streams.stream(owner.getRawUserIDs())
                        .findFirst()
                        .map(id -> " of " + Problem.quote(new String(id, UTF_8)))
                        .orElse("");
        List<PGPSignatureSubpacketVector> terms = bindings.stream()
                .map(PGPSignature::getHashedSubPackets)
                .filter(Objects::nonNull)
                .toList();
        // Keys from before usage flags may do whatever their algorithm can.
        int flags = terms.stream()
                .filter(signed -> signed.hasSubpacket(SignatureSubpacketTags.KEY_FLAGS))
                .map(PGPSignatureSubpacketVector::getKeyFlags)
                .findFirst()
                .orElse(KeyFlags.SIGN_DATA | ENCRYPT);
        Instant created = key.getCreationTime().toInstant();
        return new CertifiedKey(
                key,
                name,
                consents && (flags & KeyFlags.SIGN_DATA) != 0 && PublicKeyUtils.isSigningAlgorithm(key.getAlgorithm()),
                (flags & ENCRYPT) != 0 && key.isEncryptionKey(),
                defect(key, name, !bindings.isEmpty()),
                earliest(Stream.concat(
                        terms.stream().map(signed -> after(created, signed.getKeyExpirationTime())),
                        bindings.stream().map(SelfSignatures::expiryOf))),
                revokedAt(key));
    }

    private static @Nullable Problem defect(PGPPublicKey key, String name, boolean bound) {
        if (key.getVersion() != PublicKeyPacket.VERSION_4 && key.getVersion() != PublicKeyPacket.VERSION_6) {
            return new Problem(
                    ErrorCode.SEC_004, "The " + name + " is of version " + key.getVersion() + "; use version 4 or 6.");
        }
        if (!bound) {
            return new Problem(ErrorCode.SEC_003, "The " + name + " has no valid binding signature.");
        }
        BCPGKey material = key.getPublicKeyPacket().getKey();
        boolean modular = material instanceof RSAPublicBCPGKey
                || material instanceof DSAPublicBCPGKey
                || material instanceof ElGamalPublicBCPGKey;
        if (modular && key.getBitStrength() < MIN_MODULUS_BITS) {
            return new Problem(
                    ErrorCode.SEC_004,
                    "The " + name + " has " + key.getBitStrength() + " bits; use at least " + MIN_MODULUS_BITS + ".");
        }
        return null;
    }

    /** A revocation is believed unverified: an operator registered it, and a designated revoker's key is not at hand. */
    private static Instant revokedAt(PGPPublicKey key) {
        int type = key.isMasterKey() ? PGPSignature.KEY_REVOCATION : PGPSignature.SUBKEY_REVOCATION;
        return earliest(Streams.stream(key.getSignaturesOfType(type))
                .map(s ->
                        s.isHardRevocation() ? Instant.MIN : s.getCreationTime().toInstant()));
    }

    private static Iterator<PGPSignature> backSignatures(PGPSignature binding) {
        List<PGPSignature> found = new ArrayList<>();
        try {
            if (binding.hasSubpackets()) {
                binding.getHashedSubPackets().getEmbeddedSignatures().forEach(found::add);
                binding.getUnhashedSubPackets().getEmbeddedSignatures().forEach(found::add);
            }
        } catch (PGPException e) {
            return Collections.emptyIterator();
        }
        found.removeIf(s -> s.getSignatureType() != PGPSignature.PRIMARYKEY_BINDING);
        return found.iterator();
    }

    private static Optional<PGPSignature> newest(Iterator<PGPSignature> signatures, PGPPublicKey issuer, Proof proof) {
        // Of two made in the same second, the later in the ring wins.
        return Streams.stream(signatures)
                .filter(s -> verifies(s, issuer, proof))
                .reduce((first, second) -> BY_AGE.compare(first, second) > 0 ? first : second);
    }

    /** SHA-1 passes here, since many keys in use were made with it and an operator chose to register this one. */
    private static boolean verifies(PGPSignature signature, PGPPublicKey issuer, Proof proof) {
        long claimed = signature.getKeyID();
        if ((claimed != 0 && claimed != issuer.getKeyID()) || signature.getHashAlgorithm() == HashAlgorithmTags.MD5) {
            return false;
        }
        try {
            signature.init(new BcPGPContentVerifierBuilderProvider(), issuer);
            return proof.holds(signature);
        } catch (PGPException | RuntimeException e) {
            return false;
        }
    }

    private static Instant after(Instant start, long seconds) {
        return seconds == 0 ? Instant.MAX : start.plusSeconds(seconds);
    }

    private static Instant earliest(Stream<Instant> times) {
        return times.min(Comparator.naturalOrder()).orElse(Instant.MAX);
    }
}
