package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.OutputStream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.bcpg.RSAPublicBCPGKey;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.Signer;
import org.bouncycastle.crypto.digests.NullDigest;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.DSASigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.Ed25519Signer;
import org.bouncycastle.crypto.signers.Ed448Signer;
import org.bouncycastle.crypto.signers.RSADigestSigner;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.operator.PGPContentSigner;
import org.bouncycastle.openpgp.operator.PGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.PGPContentVerifier;
import org.bouncycastle.openpgp.operator.PGPContentVerifierBuilderProvider;
import org.jspecify.annotations.Nullable;

/** Makes or checks one signature: the JDK hashes the data, and Bouncy Castle does the key's arithmetic on the hash. */
final class HashSignature implements PGPContentSigner, PGPContentVerifier {
    private final PGPPublicKey key;
    private final int type;
    private final JdkDigest digest;
    private final Signer signer;
    private byte @Nullable [] hash;

    private HashSignature(PGPPublicKey key, int type, Sha sha, AsymmetricKeyParameter parameters) throws PGPException {
        this.key = key;
        this.type = type;
        this.digest = JdkDigest.of(sha);
        this.signer = signerFor(key, sha, parameters);
        signer.init(parameters.isPrivate(), parameters);
    }

    static PGPContentVerifierBuilderProvider verifying(int type, Sha sha) {
        return (keyAlgorithm, hashAlgorithm) -> key -> new HashSignature(key, type, sha, KeyMaterial.of(key));
    }

    static PGPContentSignerBuilder signing(PGPPublicKey key) {
        // A curve needs a hash at least as long as itself.
        Sha sha = isRsa(key) || key.getBitStrength() <= 256 ? Sha.SHA256 : Sha.SHA512;
        return (type, privateKey) -> new HashSignature(key, type, sha, KeyMaterial.of(privateKey));
    }

    private static boolean isRsa(PGPPublicKey key) {
        return key.getPublicKeyPacket().getKey() instanceof RSAPublicBCPGKey;
    }

    private static Signer signerFor(PGPPublicKey key, Sha sha, AsymmetricKeyParameter parameters) throws PGPException {
        if (isRsa(key)) {
            return new RSADigestSigner(new NullDigest(), new ASN1ObjectIdentifier(sha.oid));
        }
        if (parameters instanceof Ed25519PublicKeyParameters || parameters instanceof Ed25519PrivateKeyParameters) {
            return new Ed25519Signer();
        }
        return switch (key.getAlgorithm()) {
            case PublicKeyAlgorithmTags.ECDSA -> new DSADigestSigner(new ECDSASigner(), new NullDigest());
            case PublicKeyAlgorithmTags.DSA -> new DSADigestSigner(new DSASigner(), new NullDigest());
            case PublicKeyAlgorithmTags.Ed448, PublicKeyAlgorithmTags.EDDSA_LEGACY -> new Ed448Signer(new byte[0]);
            default -> throw new PGPException("Key algorithm " + key.getAlgorithm() + " is not supported");
        };
    }

    @Override
    public OutputStream getOutputStream() {
        return digest;
    }

    @Override
    public byte[] getDigest() {
        if (hash == null) {
            hash = digest.getDigest();
        }
        return hash.clone();
    }

    @Override
    public byte[] getSignature() {
        try {
            return signerWithHash().generateSignature();
        } catch (CryptoException e) {
            throw new GatewayException(ErrorCode.SEC_009, "The bank's key cannot sign.", e);
        }
    }

    @Override
    public boolean verify(byte[] signature) {
        return signerWithHash().verifySignature(signature);
    }

    private Signer signerWithHash() {
        byte[] value = getDigest();
        signer.update(value, 0, value.length);
        return signer;
    }

    @Override
    public int getType() {
        return type;
    }

    @Override
    public int getHashAlgorithm() {
        return digest.getAlgorithm();
    }

    @Override
    public int getKeyAlgorithm() {
        return key.getAlgorithm();
    }

    @Override
    public long getKeyID() {
        return key.getKeyID();
    }
}
