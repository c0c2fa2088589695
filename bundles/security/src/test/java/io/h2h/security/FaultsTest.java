package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Throwables;
import com.google.common.primitives.Bytes;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.channel.DetachedSignatures;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.bouncycastle.bcpg.CompressionAlgorithmTags;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
    private static final byte[] CONTENT = Arrays.copyOf(Gateway.PAYMENTS, 1500);

    @TempDir
    static Path folder;

    private static PGPSecretKeyRing bank;
    private static PGPSecretKeyRing acme;

    @BeforeAll
    static void makeKeys() throws Exception {
        bank = Forge.key(4, "bank");
        acme = Forge.key(4, "acme");
    }

    private static Gateway gateway() throws IOException {
        return new Gateway(folder, bank.getEncoded(), Forge.armored(acme));
    }

    private static byte[] signed(byte[] content) throws Exception {
        return Forge.sign(acme, content).around(Forge.literal(content));
    }

    private static byte[] mutated(byte[] original, Random random) {
        int at = random.nextInt(original.length);
        byte[] copy = original.clone();
        switch (random.nextInt(4)) {
            case 0 -> copy = Arrays.copyOf(original, at);
            case 1 ->
                copy = Bytes.concat(Arrays.copyOf(original, at), Arrays.copyOfRange(original, at + 1, original.length));
            case 2 -> copy[at % 130] = (byte) random.nextInt();
            default -> copy[at] ^= (byte) (1 << random.nextInt(8));
        }
        return copy;
    }

    private static void assertRefusedOrUnchanged(Gateway gateway, byte[] file) throws Exception {
        try {
            assertThat(gateway.decrypt(file)).isEqualTo(CONTENT);
        } catch (GatewayException e) {
            assertThat(e.problem().code().name()).matches("SEC_00[1-7]");
            assertThat(gateway.signature()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"mdc,false", "mdc,true", "tag20-ocb,false", "v2-ocb,false"})
    void damageInTransitEndsInANamedRefusalOrTheSamePlaintext(String mode, boolean armored) throws Exception {
        byte[] binary = Forge.encrypted(bank, mode, Forge.compressed(CompressionAlgorithmTags.ZLIB, signed(CONTENT)));
        byte[] file = armored ? Forge.armored(binary).getBytes(UTF_8) : binary;
        Gateway gateway = gateway();
        Random random = new Random(1);
        for (int round = 0; round < 250; round++) {
            assertRefusedOrUnchanged(gateway, mutated(file, random));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void damageBeforeEncryptionEndsInANamedRefusalOrTheSamePlaintext(int compression) throws Exception {
        byte[] packets = Forge.compressed(compression, signed(CONTENT));
        Gateway gateway = gateway();
        Random random = new Random(2);
        for (int round = 0; round < 150; round++) {
            assertRefusedOrUnchanged(gateway, Forge.encrypted(bank, mutated(packets, random)));
        }
    }

    @Test
    void damageToADetachedSignatureEndsInANamedRefusalOrTheSamePlaintext() throws Exception {
        byte[] signature = Forge.sign(acme, CONTENT).signature();
        byte[] file = Forge.encrypted(bank, Forge.literal(CONTENT));
        byte[] joined = DetachedSignatures.join(signature, new ByteArrayInputStream(file))
                .readAllBytes();
        Gateway gateway = gateway();
        Random random = new Random(3);

        assertThat(gateway.decrypt(joined)).isEqualTo(CONTENT);
        for (int round = 0; round < 300; round++) {
            assertRefusedOrUnchanged(gateway, mutated(joined, random));
        }
    }

    @Test
    void changedCiphertextIsAlwaysNamedAsThatWhateverItDecryptsTo() throws Exception {
        byte[] file = Forge.encrypted(bank, signed(Gateway.PAYMENTS));
        Gateway gateway = gateway();
        for (int at = 110; at < 200; at++) {
            byte[] changed = file.clone();
            changed[at] ^= 1;
            gateway.assertRefuses(changed, ErrorCode.SEC_005, "integrity check");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mdc", "tag20-ocb", "v2-ocb"})
    void ciphertextThatIsShortenedWithinValidFramingIsRefused(String mode) throws Exception {
        InputStream file = new ByteArrayInputStream(Forge.encrypted(bank, mode, signed(CONTENT)));
        byte[] recipient = Packet.require(file).whole();
        Packet data = Packet.require(file);
        byte[] body = data.readAllBytes();
        Gateway gateway = gateway();
        for (int cut = 1; cut <= 40; cut++) {
            gateway.assertRefuses(
                    Bytes.concat(recipient, data.framing(Arrays.copyOf(body, body.length - cut))),
                    ErrorCode.SEC_005,
                    "");
        }
    }

    @Test
    void aRefusalStaysOnEveryLaterRead() throws Exception {
        byte[] packets = Forge.sign(acme, CONTENT).around(Forge.literal(Gateway.PAYMENTS));
        InputStream plaintext = gateway().open(new ByteArrayInputStream(Forge.encrypted(bank, packets)));

        GatewayException refusal = catchThrowableOfType(GatewayException.class, plaintext::readAllBytes);

        assertThat(refusal.problem().code()).isEqualTo(ErrorCode.SEC_004);
        assertThatThrownBy(plaintext::read).isSameAs(refusal);
        assertThatThrownBy(() -> plaintext.skip(1)).isSameAs(refusal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mdc", "tag20-ocb", "v2-gcm"})
    void aFailureToReadTheStoredBytesPassesThroughUnchanged(String mode) throws Exception {
        byte[] file = Forge.encrypted(bank, mode, signed(Gateway.PAYMENTS));
        Gateway gateway = gateway();
        for (Exception failure : List.of(new GatewayException(ErrorCode.SYS_004, "Down."), new EOFException("reset"))) {
            for (int at : new int[] {0, 50, 300, 40_000, file.length - 5, file.length}) {
                assertThatThrownBy(() ->
                                gateway.open(failingAfter(file, at, failure)).readAllBytes())
                        .isSameAs(failure);
                assertThat(gateway.signature()).isEmpty();
                assertThatThrownBy(() -> new FramingCheck().judge(failingAfter(file, at, failure)))
                        .isSameAs(failure);
            }
        }
    }

    private static InputStream failingAfter(byte[] file, int length, Exception failure) {
        return new SequenceInputStream(new ByteArrayInputStream(file, 0, length), new InputStream() {
            @Override
            public int read() throws IOException {
                Throwables.throwIfUnchecked(failure);
                throw (IOException) failure;
            }
        });
    }

    @Test
    void aFileWaitsWhileAKeyCannotBeReadAndARotationIsNoticed() throws Exception {
        PGPSecretKeyRing next = Forge.key(4, "next");
        byte[] file = Forge.encrypted(next, signed(Gateway.PAYMENTS));
        Gateway gateway = gateway();
        gateway.assertRefuses(file, ErrorCode.SEC_001, "No key of the bank");

        Files.delete(gateway.bankKeyFile(0));
        gateway.assertRefuses(file, ErrorCode.SEC_009, "cannot be read");
        Files.write(gateway.bankKeyFile(0), Arrays.copyOf(next.getEncoded(), 40));
        gateway.assertRefuses(file, ErrorCode.SEC_009, "cannot be used");
        Files.writeString(gateway.bankKeyFile(0), Forge.armored(next));
        gateway.assertRefuses(file, ErrorCode.SEC_009, "no secret key");
        Files.write(gateway.bankKeyFile(0), next.getEncoded());
        gateway.assertAccepts(file);

        gateway.withPartnerKeys().assertRefuses(file, ErrorCode.SEC_009, "no OpenPGP key");
        gateway.withPartnerKeys("nonsense").assertRefuses(file, ErrorCode.SEC_009, "key of partner ACME");
        assertThat(Security.getProvider("BC")).isNull();
    }

    @Test
    void lineEndsAreMendedWhereverAReadEnds() throws Exception {
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(random.nextInt(30), 0, 3)
                    .mapToObj(i -> "\r\na".substring(i, i + 1))
                    .collect(Collectors.joining());
            InputStream trickle = new ByteArrayInputStream(text.getBytes(UTF_8)) {
                @Override
                public int read(byte[] into, int offset, int length) {
                    return super.read(into, offset, Math.min(length, 1 + random.nextInt(4)));
                }
            };
            assertThat(new UnixLines(trickle).readAllBytes()).asString(UTF_8).isEqualTo(text.replace("\r\n", "\n"));
        }
    }
}
