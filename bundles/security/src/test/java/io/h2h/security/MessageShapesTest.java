package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.h2h.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import org.bouncycastle.bcpg.CompressionAlgorithmTags;
import org.bouncycastle.bcpg.PacketTags;
import org.bouncycastle.bcpg.sig.KeyFlags;
import org.bouncycastle.bcpg.sig.RevocationReasonTags;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPSignatureSubpacketGenerator;
import org.bouncycastle.openpgp.api.bc.BcOpenPGPApi;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageShapesTest {
    private static final byte[] PAYMENTS = Gateway.PAYMENTS;
    private static final byte[] LITERAL = Forge.literal(PAYMENTS);
    private static final int ZIP = CompressionAlgorithmTags.ZIP;

    @TempDir
    static Path folder;

    private static PGPSecretKeyRing bank;
    private static PGPSecretKeyRing acme;
    private static PGPSecretKeyRing other;
    private static Forge.Signed signed;
    private static Gateway gateway;

    @BeforeAll
    static void makeKeys() throws Exception {
        bank = Forge.key(4, "bank");
        acme = Forge.key(4, "acme");
        other = Forge.key(4, "other");
        signed = Forge.sign(acme, PAYMENTS);
        gateway = gatewayFor(Forge.armored(acme));
    }

    private static Gateway gatewayFor(String partnerKey) throws IOException {
        return new Gateway(folder, bank.getEncoded(), partnerKey);
    }

    private static byte[] file(byte[]... packets) throws Exception {
        return Forge.encrypted(bank, Bytes.concat(packets));
    }

    private static byte[] signedWith(Consumer<PGPSignatureSubpacketGenerator> terms) throws Exception {
        return file(Forge.sign(Forge.pair(acme, 1), PGPSignature.BINARY_DOCUMENT, PAYMENTS, terms)
                .around(LITERAL));
    }

    private static Date daysAgo(int days) {
        return Date.from(Instant.now().minus(Duration.ofDays(days)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mdc", "tag20-ocb", "v2-ocb", "v2-gcm", "v2-eax"})
    void decryptsEveryProtectedModeWithKeysOfEitherVersion(String mode) throws Exception {
        gateway.assertAccepts(Forge.encrypted(bank, mode, signed.around(LITERAL)));

        PGPSecretKeyRing modern = Forge.key(6, "modern");
        new Gateway(folder, modern.getEncoded(), Forge.armored(modern))
                .assertAccepts(Forge.encrypted(
                        modern, mode, Forge.sign(modern, PAYMENTS).around(LITERAL)));
    }

    @Test
    void answersWithVersion6AndCurve448Keys() throws Exception {
        PGPSecretKeyRing curve448 =
                new BcOpenPGPApi().generateKey(6).ed448x448Key("long").build().getPGPSecretKeyRing();
        for (PGPSecretKeyRing ring : List.of(Forge.key(6, "modern"), curve448)) {
            Gateway own = new Gateway(folder, ring.getEncoded(), Forge.armored(ring));
            own.assertAccepts(Forge.encrypted(ring, Forge.sign(ring, PAYMENTS).around(LITERAL)));
            own.assertAccepts(own.encrypt(PAYMENTS));
        }
    }

    @Test
    void refusesDataWithNoIntegrityPacket() throws Exception {
        gateway.assertRefuses(
                Forge.encrypted(bank, "bare", signed.around(LITERAL)), ErrorCode.SEC_001, "no integrity packet");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void signatureAndCompressionNestInAnyOrder(int algorithm) throws Exception {
        byte[] inside = signed.around(Forge.compressed(algorithm, LITERAL));
        gateway.assertAccepts(file(inside));
        gateway.assertAccepts(file(Forge.compressed(algorithm, signed.around(LITERAL))));
        gateway.assertAccepts(file(Forge.compressed(algorithm, inside)));
        gateway.assertAccepts(file(signed.signature(), Forge.compressed(algorithm, LITERAL)));
    }

    @Test
    void severalSignaturesMayCloseInEitherOrder() throws Exception {
        Forge.Signed second = Forge.sign(other, PAYMENTS);
        gateway.assertAccepts(file(second.around(signed.around(LITERAL))));
        gateway.assertAccepts(
                file(signed.announcement(), second.announcement(), LITERAL, signed.signature(), second.signature()));
    }

    @Test
    void passesOverMarkersAndPadding() throws Exception {
        byte[] marker = Forge.packet(PacketTags.MARKER, "PGP".getBytes(UTF_8));
        byte[] padding = Forge.packet(PacketTags.PADDING, new byte[100_000]);
        gateway.assertAccepts(Bytes.concat(marker, file(marker, signed.around(LITERAL), padding), padding));
    }

    @Test
    void refusesASignatureOverOtherContent() throws Exception {
        byte[] forged = Forge.literal("EVIL,1.00\n".getBytes(UTF_8));
        gateway.assertRefuses(file(signed.around(forged)), ErrorCode.SEC_004, "does not match");
        gateway.assertRefuses(file(signed.signature(), forged), ErrorCode.SEC_004, "does not match");
        gateway.assertRefuses(
                file(signed.announcement(), LITERAL, Forge.sign(other, PAYMENTS).signature()),
                ErrorCode.SEC_004,
                "does not match");
        gateway.assertRefuses(file(signed.announcement(), LITERAL), ErrorCode.SEC_005, "cut short");
    }

    @Test
    void refusesAnythingBesideTheSignedLiteral() throws Exception {
        byte[] message = signed.around(LITERAL);
        byte[] extra = Forge.literal("EVIL,1.00\n".getBytes(UTF_8));
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(deflated)) {
            out.write(message);
        }
        for (byte[] packets : List.of(
                Bytes.concat(message, extra),
                Bytes.concat(message, message),
                signed.around(Bytes.concat(LITERAL, extra)),
                signed.around(Forge.compressed(ZIP, Bytes.concat(LITERAL, extra))),
                Bytes.concat(Forge.compressed(ZIP, message), extra),
                Forge.packet(PacketTags.COMPRESSED_DATA, Bytes.concat(new byte[] {2}, deflated.toByteArray(), extra)),
                Forge.literal(Bytes.concat(message, extra)),
                Forge.literal((Forge.armored(message) + "EVIL,1.00\n").getBytes(UTF_8)))) {
            gateway.assertRefuses(file(packets), ErrorCode.SEC_005, "More data follows");
        }
        gateway.assertRefuses(file(extra, message), ErrorCode.SEC_002, "no signature");
    }

    @Test
    void boundsDepthSignaturesRecipientsAndFiller() throws Exception {
        byte[] nested = signed.around(LITERAL);
        for (int depth = 1; depth < SignedMessage.MAX_DEPTH; depth++) {
            nested = Forge.compressed(ZIP, nested);
        }
        gateway.assertAccepts(file(nested));
        gateway.assertRefuses(file(Forge.compressed(ZIP, nested)), ErrorCode.SEC_005, "8 layers");

        byte[][] announcements = Collections.nCopies(17, signed.announcement()).toArray(byte[][]::new);
        gateway.assertRefuses(file(announcements), ErrorCode.SEC_005, "16 signatures");

        byte[] recipient =
                Packet.require(new ByteArrayInputStream(file(LITERAL))).whole();
        gateway.assertRefuses(
                Bytes.concat(Collections.nCopies(65, recipient).toArray(byte[][]::new)),
                ErrorCode.SEC_005,
                "64 recipients");

        gateway.assertRefuses(
                file(Forge.packet(PacketTags.SIGNATURE, new byte[70_000])), ErrorCode.SEC_005, "65536 bytes");
        gateway.assertRefuses(
                Bytes.concat(
                        recipient, Forge.packet(PacketTags.AEAD_ENC_DATA, Arrays.copyOf(new byte[] {1, 9, 2, 21}, 99))),
                ErrorCode.SEC_005,
                "4 MiB");

        byte[] filler = Forge.packet(PacketTags.PADDING, new byte[17 << 20]);
        gateway.assertRefuses(file(Forge.compressed(ZIP, Bytes.concat(filler, LITERAL))), ErrorCode.SEC_005, "filler");
    }

    @ParameterizedTest
    @ValueSource(strings = {"06001b0a7ffffff0", "06001b0a000000007ffffff0", "04001b0a0006ff7ffffff002"})
    void lengthsThatASignatureOnlyClaimsAreRefused(String body) throws Exception {
        byte[] signature = Forge.packet(PacketTags.SIGNATURE, HexFormat.of().parseHex(body));
        gateway.assertRefuses(file(signature, LITERAL), ErrorCode.SEC_005, "");
    }

    @Test
    void judgesASignaturesAgeAtReceipt() throws Exception {
        byte[] old = signedWith(terms -> terms.setSignatureCreationTime(daysAgo(31)));
        gateway.assertRefuses(old, ErrorCode.SEC_006, "more than 30 days old");
        gatewayFor(Forge.armored(acme)).at(daysAgo(2).toInstant()).assertAccepts(old);
        gateway.assertRefuses(
                signedWith(terms -> terms.setSignatureCreationTime(daysAgo(-2))), ErrorCode.SEC_006, "in the future");
        gateway.assertAccepts(signedWith(
                terms -> terms.setSignatureCreationTime(Date.from(Instant.now().plusSeconds(3600)))));
        gateway.assertRefuses(
                signedWith(terms -> {
                    terms.setSignatureCreationTime(daysAgo(1));
                    terms.setSignatureExpirationTime(true, 60);
                }),
                ErrorCode.SEC_006,
                "had expired");
    }

    @Test
    void refusesASignatureMeantForSomethingElse() throws Exception {
        gateway.assertAccepts(signedWith(terms -> terms.addIntendedRecipientFingerprint(true, bank.getPublicKey())));
        gateway.assertRefuses(
                signedWith(terms -> terms.addIntendedRecipientFingerprint(true, other.getPublicKey())),
                ErrorCode.SEC_004,
                "another recipient");
        gateway.assertRefuses(
                signedWith(terms -> terms.addNotationData(true, true, "draft@example.com", "yes")),
                ErrorCode.SEC_004,
                "critical");
        gateway.assertRefuses(
                file(Forge.sign(Forge.pair(acme, 1), PGPSignature.TIMESTAMP, PAYMENTS, terms -> {})
                        .around(LITERAL)),
                ErrorCode.SEC_004,
                "not of a kind");
        gateway.assertRefuses(
                file(Forge.sign(Forge.pair(acme, 0), PGPSignature.BINARY_DOCUMENT, PAYMENTS, terms -> {})
                        .around(LITERAL)),
                ErrorCode.SEC_003,
                "not certified for signing");
    }

    @Test
    void refusesASubkeyThatIsNotBoundBothWays() throws Exception {
        byte[] file = file(Forge.sign(other, PAYMENTS).around(LITERAL));
        PGPPublicKey foreign = Forge.part(other, 1);
        byte[] ring = acme.toCertificate().getEncoded();
        gatewayFor(Forge.armored(Bytes.concat(ring, foreign.getEncoded())))
                .assertRefuses(file, ErrorCode.SEC_003, "no valid binding");

        PGPSignatureList backSignatures =
                foreign.getSignatures().next().getHashedSubPackets().getEmbeddedSignatures();
        PGPSignature claim = Forge.generator(Forge.pair(acme, 0), PGPSignature.SUBKEY_BINDING, terms -> {
                    terms.setKeyFlags(KeyFlags.SIGN_DATA);
                    try {
                        terms.addEmbeddedSignature(false, backSignatures.get(0));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .generateCertification(acme.getPublicKey(), foreign);
        gatewayFor(Forge.armored(Bytes.concat(ring, foreign.getEncoded(), claim.getEncoded())))
                .assertRefuses(file, ErrorCode.SEC_003, "back signature");
    }

    @Test
    void aRetiredSubkeyCountsUntilThenButAStolenOneNever() throws Exception {
        byte[] file = signedWith(terms -> terms.setSignatureCreationTime(daysAgo(5)));
        Gateway retired = gatewayFor(revokedSubkey(RevocationReasonTags.KEY_RETIRED));
        retired.assertRefuses(file, ErrorCode.SEC_007, "revoked");
        retired.at(daysAgo(4).toInstant()).assertAccepts(file);
        retired.withPartnerKeys(revokedSubkey(RevocationReasonTags.KEY_COMPROMISED))
                .assertRefuses(file, ErrorCode.SEC_007, "revoked");
    }

    private static String revokedSubkey(byte reason) throws Exception {
        PGPPublicKey subkey = Forge.part(acme, 1);
        PGPSignature revocation = Forge.generator(
                        Forge.pair(acme, 0),
                        PGPSignature.SUBKEY_REVOCATION,
                        terms -> terms.setRevocationReason(false, reason, ""))
                .generateCertification(acme.getPublicKey(), subkey);
        return Forge.armored(PGPPublicKeyRing.insertPublicKey(
                        acme.toCertificate(), PGPPublicKey.addCertification(subkey, revocation))
                .getEncoded());
    }
}
