package io.h2h.security;

import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.jcajce.io.CipherInputStream;
import org.bouncycastle.jcajce.io.CipherOutputStream;
import org.bouncycastle.openpgp.operator.PGPDataEncryptor;
import org.bouncycastle.openpgp.operator.PGPDataEncryptorBuilder;
import org.bouncycastle.openpgp.operator.PGPDigestCalculator;
import org.bouncycastle.openpgp.operator.bc.BcPGPDataEncryptorBuilder;

/** The JDK's AES, which uses the processor's instructions, in the CFB mode of integrity-protected data, version 1. */
final class JdkAes {
    static final int BLOCK_BYTES = 16;

    private JdkAes() {}

    static boolean covers(int algorithm) {
        return algorithm >= SymmetricKeyAlgorithmTags.AES_128 && algorithm <= SymmetricKeyAlgorithmTags.AES_256;
    }

    static InputStream decrypting(InputStream in, byte[] key) {
        return new CipherInputStream(in, cipher(Cipher.DECRYPT_MODE, key));
    }

    static PGPDataEncryptorBuilder encryptor(SecureRandom random) {
        return new BcPGPDataEncryptorBuilder(SymmetricKeyAlgorithmTags.AES_256) {
            @Override
            public PGPDataEncryptor build(byte[] key) {
                return new Encryptor(cipher(Cipher.ENCRYPT_MODE, key));
            }

            @Override
            public PGPDataEncryptor build(byte[] key, byte[] salt) {
                return build(key);
            }
        }.setWithIntegrityPacket(true).setSecureRandom(random);
    }

    private static Cipher cipher(int mode, byte[] key) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CFB/NoPadding");
            // The format fixes an IV of zeros; a random first block does its job.
            cipher.init(mode, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[BLOCK_BYTES]));
            return cipher;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES cannot be used with this key", e);
        }
    }

    private record Encryptor(Cipher cipher) implements PGPDataEncryptor {
        @Override
        public OutputStream getOutputStream(OutputStream out) {
            return new CipherOutputStream(out, cipher);
        }

        @Override
        public PGPDigestCalculator getIntegrityCalculator() {
            return JdkDigest.forIntegrity();
        }

        @Override
        public int getBlockSize() {
            return BLOCK_BYTES;
        }
    }
}
