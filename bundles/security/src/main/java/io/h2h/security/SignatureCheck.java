package io.h2h.security;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPOnePassSignature;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.operator.PGPContentVerifierBuilderProvider;
import org.jspecify.annotations.Nullable;

/** One signature of a message, from its announcement to its verdict. Its refusal counts only if no other holds. */
final class SignatureCheck {
    /** What a signature says of itself, in its announcement and again in its own packet. */
    private record Claim(long keyId, int type, int keyAlgorithm, int hashAlgorithm) {
        static Claim of(PGPSignature signature) {
            return new Claim(
                    signature.getKeyID(),
                    signature.getSignatureType(),
                    signature.getKeyAlgorithm(),
                    signature.getHashAlgorithm());
        }
    }

    private final Claim claim;
    private final SignaturePolicy policy;
    private final @Nullable PGPOnePassSignature announcement;
    private @Nullable PGPSignature signature;
    private @Nullable CertifiedKey signer;
    private @Nullable GatewayException refusal;
    private boolean mismatches;

    private SignatureCheck(
            Claim claim,
            @Nullable PGPOnePassSignature announcement,
            @Nullable PGPSignature signature,
            SignaturePolicy policy) {
        this.claim = claim;
        this.announcement = announcement;
        this.signature = signature;
        this.policy = policy;
        try {
            signer = begin();
        } catch (GatewayException e) {
            refusal = e;
        } catch (PGPException e) {
            refusal = new GatewayException(ErrorCode.SEC_004, "The signature's algorithm or form is not supported.", e);
        }
    }

    /** A signature whose own packet follows the data. */
    static SignatureCheck announced(PGPOnePassSignature onePass, SignaturePolicy policy) {
        Claim claim = new Claim(
                onePass.getKeyID(), onePass.getSignatureType(), onePass.getKeyAlgorithm(), onePass.getHashAlgorithm());
        return new SignatureCheck(claim, onePass, null, policy);
    }

    /** A signature that stands whole before the data, as older programs write it. */
    static SignatureCheck leading(PGPSignature signature, SignaturePolicy policy) {
        return new SignatureCheck(Claim.of(signature), null, signature, policy);
    }

    private CertifiedKey begin() throws PGPException {
        CertifiedKey key = policy.signer(claim.keyId());
        if (claim.type() != PGPSignature.BINARY_DOCUMENT && !coversText()) {
            throw new GatewayException(ErrorCode.SEC_004, "The signature is not of a kind that signs a file.");
        }
        PGPContentVerifierBuilderProvider verifier =
                HashSignature.verifying(claim.type(), Sha.of(claim.hashAlgorithm()));
        if (announcement != null) {
            announcement.init(verifier, key.key());
        } else {
            requireNonNull(signature).init(verifier, key.key());
        }
        return key;
    }

    /** False when it is refused whatever the data. */
    boolean mayHold() {
        return signer != null;
    }

    boolean coversText() {
        return claim.type() == PGPSignature.CANONICAL_TEXT_DOCUMENT;
    }

    /** The same bytes, which each check that may hold sees as they are read. */
    static InputStream watching(InputStream data, List<SignatureCheck> checks) {
        List<SignatureCheck> open =
                checks.stream().filter(SignatureCheck::mayHold).toList();
        return new BlockInput() {
            @Override
            int readSome(byte[] into, int offset, int length) throws IOException {
                int count = data.read(into, offset, length);
                for (int i = 0; count > 0 && i < open.size(); i++) {
                    open.get(i).update(into, offset, count);
                }
                return count;
            }
        };
    }

    private void update(byte[] data, int offset, int length) {
        if (announcement != null) {
            announcement.update(data, offset, length);
        } else {
            requireNonNull(signature).update(data, offset, length);
        }
    }

    boolean awaits(PGPSignature trailing) {
        return signature == null && claim.equals(Claim.of(trailing));
    }

    void receive(PGPSignature trailing) {
        signature = trailing;
    }

    /** After all the data: who signed and when, or nothing if there is a {@link #refusal}. */
    Optional<String> conclude() {
        if (signer == null) {
            return Optional.empty();
        }
        try {
            if (signature == null || !(announcement != null ? announcement.verify(signature) : signature.verify())) {
                throw new PGPException("The signature does not verify");
            }
            return Optional.of(signer.name() + ", " + policy.signedAt(signature, signer));
        } catch (GatewayException e) {
            refusal = e;
        } catch (PGPException e) {
            mismatches = true;
            refusal = new GatewayException(
                    ErrorCode.SEC_004, "The signature by " + signer.name() + " does not match the file's content.", e);
        }
        return Optional.empty();
    }

    boolean mismatches() {
        return mismatches;
    }

    Optional<GatewayException> refusal() {
        return Optional.ofNullable(refusal);
    }
}
