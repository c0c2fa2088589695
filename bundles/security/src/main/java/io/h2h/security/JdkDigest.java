package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.openpgp.operator.PGPDigestCalculator;

/** A digest of the JDK as Bouncy Castle wants it. Single bytes are gathered, since text is hashed in single bytes. */
final class JdkDigest extends OutputStream implements PGPDigestCalculator {
    private final int algorithm;
    private final MessageDigest digest;
    private final byte[] gathered = new byte[512];
    private int count;

    private JdkDigest(int algorithm, String jdkName) {
        this.algorithm = algorithm;
        try {
            this.digest = MessageDigest.getInstance(jdkName);
        } catch (NoSuchAlgorithmException e) {
            throw new GatewayException(ErrorCode.SYS_003, "This Java runtime has no " + jdkName + ".", e);
        }
    }

    static JdkDigest of(Sha sha) {
        return new JdkDigest(sha.id, sha.jdkName);
    }

    /** SHA-1, which the format fixes for the integrity packet. */
    static JdkDigest forIntegrity() {
        return new JdkDigest(HashAlgorithmTags.SHA1, "SHA-1");
    }

    @Override
    public void write(int value) {
        if (count == gathered.length) {
            flush();
        }
        gathered[count++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        flush();
        digest.update(bytes, offset, length);
    }

    @Override
    public void flush() {
        digest.update(gathered, 0, count);
        count = 0;
    }

    @Override
    public int getAlgorithm() {
        return algorithm;
    }

    @Override
    public OutputStream getOutputStream() {
        return this;
    }

    @Override
    public byte[] getDigest() {
        flush();
        return digest.digest();
    }

    @Override
    public void reset() {
        count = 0;
        digest.reset();
    }
}
