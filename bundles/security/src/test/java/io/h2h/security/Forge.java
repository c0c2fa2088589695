package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.function.Consumer;
import org.bouncycastle.bcpg.AEADAlgorithmTags;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PacketTags;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPCompressedDataGenerator;
import org.bouncycastle.openpgp.PGPEncryptedDataGenerator;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyPair;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPApi;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPGPDataEncryptorBuilder;
import org.bouncycastle.openpgp.operator.bc.BcPublicKeyKeyEncryptionMethodGenerator;

/** Makes, packet by packet, the keys and messages that gpg 2.2 cannot or will not write. */
final class Forge {
    private Forge() {}

    /** A certify-only primary key, then a signing subkey, then an encryption subkey. */
    static PGPSecretKeyRing key(int version, String name) throws PGPException {
        Date created = Date.from(Instant.now().minus(Duration.ofDays(100)));
        return new BcOpenPGPApi()
                .generateKey(version, created)
                .ed25519x25519Key(name)
                .build()
                .getPGPSecretKeyRing();
    }

    static PGPPublicKey part(PGPKeyRing ring, int index) {
        return Lists.newArrayList(ring.getPublicKeys()).get(index);
    }

    static PGPKeyPair pair(PGPSecretKeyRing ring, int index) throws PGPException {
        return ring.getSecretKey(part(ring, index).getKeyID()).extractKeyPair(null);
    }

    static String armored(PGPSecretKeyRing ring) throws IOException {
        return armored(ring.toCertificate().getEncoded());
    }

    static String armored(byte[] packets) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream armor = new ArmoredOutputStream(out)) {
            armor.write(packets);
        }
        return out.toString(UTF_8);
    }

    /** One signature in its two packets. */
    record Signed(byte[] announcement, byte[] signature) {
        byte[] around(byte[] packets) {
            return Bytes.concat(announcement, packets, signature);
        }
    }

    static Signed sign(PGPSecretKeyRing ring, byte[] data) throws Exception {
        return sign(pair(ring, 1), PGPSignature.BINARY_DOCUMENT, data, terms -> {});
    }

    static Signed sign(PGPKeyPair key, int type, byte[] data, Consumer<PGPSignatureSubpacketGenerator> terms)
            throws Exception {
        PGPSignatureGenerator generator = generator(key, type, terms);
        byte[] announcement = generator.generateOnePassVersion(false).getEncoded();
        generator.update(data);
        return new Signed(announcement, generator.generate().getEncoded());
    }

    static PGPSignatureGenerator generator(PGPKeyPair key, int type, Consumer<PGPSignatureSubpacketGenerator> terms)
            throws PGPException {
        PGPSignatureGenerator generator = new PGPSignatureGenerator(
                new BcPGPContentSignerBuilder(key.getPublicKey().getAlgorithm(), HashAlgorithmTags.SHA512),
                key.getPublicKey());
        generator.init(type, key.getPrivateKey());
        PGPSignatureSubpacketGenerator subpackets = new PGPSignatureSubpacketGenerator();
        subpackets.setIssuerFingerprint(false, key.getPublicKey());
        terms.accept(subpackets);
        generator.setHashedSubpackets(subpackets.generate());
        return generator;
    }

    static byte[] packet(int tag, byte[] body) {
        return ByteBuffer.allocate(6 + body.length)
                .put((byte) (0xC0 | tag))
                .put((byte) 0xFF)
                .putInt(body.length)
                .put(body)
                .array();
    }

    static byte[] literal(byte[] data) {
        return packet(PacketTags.LITERAL_DATA, Bytes.concat(new byte[] {'b', 0, 0, 0, 0, 0}, data));
    }

    static byte[] compressed(int algorithm, byte[] packets) throws IOException, PGPException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream into = new PGPCompressedDataGenerator(algorithm).open(out, new byte[512])) {
            into.write(packets);
        }
        return out.toByteArray();
    }

    static byte[] encrypted(PGPSecretKeyRing to, byte[] packets) throws Exception {
        return encrypted(to, "mdc", packets);
    }

    static byte[] encrypted(PGPSecretKeyRing to, String mode, byte[] packets) throws Exception {
        BcPGPDataEncryptorBuilder cipher = new BcPGPDataEncryptorBuilder(SymmetricKeyAlgorithmTags.AES_256);
        switch (mode) {
            case "mdc" -> cipher.setWithIntegrityPacket(true);
            case "bare" -> cipher.setWithIntegrityPacket(false);
            case "tag20-ocb" -> cipher.setWithAEAD(AEADAlgorithmTags.OCB, 8).setUseV5AEAD();
            case "v2-ocb" -> cipher.setWithAEAD(AEADAlgorithmTags.OCB, 8).setUseV6AEAD();
            case "v2-gcm" -> cipher.setWithAEAD(AEADAlgorithmTags.GCM, 8).setUseV6AEAD();
            case "v2-eax" -> cipher.setWithAEAD(AEADAlgorithmTags.EAX, 8).setUseV6AEAD();
            default -> throw new IllegalArgumentException(mode);
        }
        PGPEncryptedDataGenerator generator = new PGPEncryptedDataGenerator(cipher);
        generator.addMethod(new BcPublicKeyKeyEncryptionMethodGenerator(part(to, 2)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream into = generator.open(out, new byte[512])) {
            into.write(packets);
        }
        return out.toByteArray();
    }
}
