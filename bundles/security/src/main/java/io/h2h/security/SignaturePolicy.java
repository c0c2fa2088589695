package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import org.bouncycastle.bcpg.SignatureSubpacketTags;
import org.bouncycastle.bcpg.sig.IntendedRecipientFingerprint;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureSubpacketVector;

/** Whose signatures count for one file, and how old they may be. Every time is judged against the file's receipt. */
record SignaturePolicy(FileKeys keys, Instant receivedAt) {
    private static final Duration MAX_AGE = Duration.ofDays(30);
    // Wide enough for a clock that was set to local time as if it were UTC.
    private static final Duration MAX_LEAD = Duration.ofDays(1);

    private static final Set<Integer> UNDERSTOOD = Set.of(
            SignatureSubpacketTags.CREATION_TIME,
            SignatureSubpacketTags.EXPIRE_TIME,
            SignatureSubpacketTags.ISSUER_KEY_ID,
            SignatureSubpacketTags.ISSUER_FINGERPRINT,
            SignatureSubpacketTags.SIGNER_USER_ID,
            SignatureSubpacketTags.INTENDED_RECIPIENT_FINGERPRINT);

    /** The partner's key of that id, if it could sign at receipt. */
    CertifiedKey signer(long keyId) {
        return keys.signer(keyId);
    }

    /** When a signature that verifies was made, if it may still be acted on. */
    Instant signedAt(PGPSignature signature, CertifiedKey signer) {
        // Version 3 has no subpackets, and its time is always signed.
        PGPSignatureSubpacketVector signed = signature.getHashedSubPackets();
        if (signed != null) {
            checkTerms(signed);
        }
        Instant made = signature.getCreationTime().toInstant();
        if (made.isBefore(receivedAt.minus(MAX_AGE))) {
            throw outOfDate(made, "is more than " + MAX_AGE.toDays() + " days old");
        }
        if (made.isAfter(receivedAt.plus(MAX_LEAD))) {
            throw outOfDate(made, "is dated in the future; check the signing computer's clock");
        }
        if (made.isBefore(signer.key().getCreationTime().toInstant())) {
            throw outOfDate(made, "is older than its key; check the signing computer's clock");
        }
        if (!receivedAt.isBefore(SelfSignatures.expiryOf(signature))) {
            throw outOfDate(made, "had expired when the file arrived");
        }
        return made;
    }

    private void checkTerms(PGPSignatureSubpacketVector signed) {
        if (signed.getSignatureCreationTime() == null) {
            throw new GatewayException(ErrorCode.SEC_004, "The signature does not state when it was made.");
        }
        for (int tag : signed.getCriticalTags()) {
            if (!UNDERSTOOD.contains(tag)) {
                throw new GatewayException(
                        ErrorCode.SEC_004,
                        "The signature has a critical notation or subpacket (type " + tag
                                + ") that the bank does not know.");
            }
        }
        IntendedRecipientFingerprint[] intended = signed.getIntendedRecipientFingerprints();
        if (intended.length > 0 && Arrays.stream(intended).noneMatch(named -> keys.isBanks(named.getFingerprint()))) {
            throw new GatewayException(
                    ErrorCode.SEC_004, "The signature was made for another recipient than this bank.");
        }
    }

    private static GatewayException outOfDate(Instant made, String complaint) {
        return new GatewayException(ErrorCode.SEC_006, "The signature of " + made + " " + complaint + ".");
    }
}
