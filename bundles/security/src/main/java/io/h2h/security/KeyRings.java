package io.h2h.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.bcpg.ArmoredOutputStream;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPKeyRing;
import org.bouncycastle.openpgp.PGPMarker;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.PGPPadding;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/** Reads exported keys. Every complaint is an {@link IllegalArgumentException} that quotes nothing of the key. */
final class KeyRings {
    static final int MAX_BYTES = 1 << 20;
    private static final String BEGIN = "-----BEGIN PGP ";

    private KeyRings() {}

    /** The public keys in armored texts. Copies of one key are merged, so a revocation in any of them counts. */
    static List<PGPPublicKeyRing> ofPublic(List<String> armored) {
        return ofExports(Lists.transform(armored, text -> text.getBytes(UTF_8)));
    }

    /** Like {@link #ofPublic}, armored or binary. */
    static List<PGPPublicKeyRing> ofExports(List<byte[]> exports) {
        Map<ByteBuffer, PGPPublicKeyRing> byFingerprint = new LinkedHashMap<>();
        for (byte[] exported : exports) {
            for (PGPKeyRing ring : read(exported)) {
                if (!(ring instanceof PGPPublicKeyRing publicRing)) {
                    throw new IllegalArgumentException(
                            "it holds a secret key; export the public one (gpg --armor --export)");
                }
                byFingerprint.merge(ByteBuffer.wrap(ring.getPublicKey().getFingerprint()), publicRing, KeyRings::join);
            }
        }
        return List.copyOf(byFingerprint.values());
    }

    static String armored(PGPPublicKeyRing ring) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (OutputStream armor = ArmoredOutputStream.builder().clearHeaders().build(text)) {
            ring.encode(armor, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString(UTF_8);
    }

    static String fingerprint(PGPPublicKey key) {
        return HexFormat.of().withUpperCase().formatHex(key.getFingerprint());
    }

    /** The secret keys in a file, armored or binary. */
    static List<PGPSecretKeyRing> ofSecret(byte[] exported) {
        List<PGPSecretKeyRing> rings = read(exported).stream()
                .filter(PGPSecretKeyRing.class::isInstance)
                .map(PGPSecretKeyRing.class::cast)
                .toList();
        if (rings.isEmpty()) {
            throw new IllegalArgumentException("it holds no secret key");
        }
        return rings;
    }

    private static List<PGPKeyRing> read(byte[] exported) {
        if (exported.length > MAX_BYTES) {
            throw new IllegalArgumentException("it is larger than " + MAX_BYTES + " bytes");
        }
        List<PGPKeyRing> rings = new ArrayList<>();
        try {
            for (InputStream block : blocks(exported)) {
                PGPObjectFactory objects = new BcPGPObjectFactory(block);
                for (Object found = objects.nextObject(); found != null; found = objects.nextObject()) {
                    if (found instanceof PGPKeyRing ring) {
                        rings.add(ring);
                    } else if (!(found instanceof PGPMarker || found instanceof PGPPadding)) {
                        throw new IOException("Something other than a key");
                    }
                }
            }
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException("it is not an OpenPGP key, or it is damaged", e);
        }
        if (rings.isEmpty()) {
            throw new IllegalArgumentException("it holds no OpenPGP key");
        }
        return rings;
    }

    /** Bouncy Castle stops at the end of an armored block, and a file may hold several. */
    private static List<InputStream> blocks(byte[] exported) throws IOException {
        String text = new String(exported, ISO_8859_1);
        List<InputStream> blocks = new ArrayList<>();
        for (int at = text.indexOf(BEGIN); at >= 0; at = text.indexOf(BEGIN, at + 1)) {
            blocks.add(new ArmoredInputStream(new ByteArrayInputStream(exported, at, exported.length - at)));
        }
        return blocks.isEmpty() ? List.of(new ByteArrayInputStream(exported)) : blocks;
    }

    private static PGPPublicKeyRing join(PGPPublicKeyRing first, PGPPublicKeyRing second) {
        try {
            return PGPPublicKeyRing.join(first, second);
        } catch (PGPException e) {
            throw new IllegalArgumentException("two copies of one key cannot be merged", e);
        }
    }
}
