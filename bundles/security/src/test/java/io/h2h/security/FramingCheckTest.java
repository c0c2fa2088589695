package io.h2h.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.h2h.host.channel.CompletenessCheck;
import io.h2h.host.channel.CompletenessCheck.Verdict;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.bcpg.PacketTags;
import org.bouncycastle.openpgp.PGPSecretKeyRing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FramingCheckTest {
    private static final CompletenessCheck CHECK = new FramingCheck();
    private static final byte[] CONTENT = Arrays.copyOf(Gateway.PAYMENTS, 1500);

    private static Verdict judge(byte[] file, int length) throws IOException {
        return CHECK.judge(new ByteArrayInputStream(file, 0, length));
    }

    @Test
    void aMessageIsCompleteAndEveryStartOfItIsCutShort() throws Exception {
        PGPSecretKeyRing key = Forge.key(4, "bank");
        byte[] signed = Forge.sign(key, CONTENT).around(Forge.literal(CONTENT));
        byte[] encrypted = Forge.encrypted(key, signed);
        for (byte[] file : List.of(
                signed,
                encrypted,
                Forge.encrypted(key, "tag20-ocb", signed),
                Forge.armored(encrypted).strip().getBytes(UTF_8))) {
            assertThat(judge(file, file.length)).isEqualTo(Verdict.COMPLETE);
            for (int length = 0; length < file.length; length++) {
                assertThat(judge(file, length)).as("%d bytes", length).isEqualTo(Verdict.CUT_SHORT);
            }
        }
    }

    @Test
    void otherFormatsAndIndeterminateLengthsAreUnknown() throws Exception {
        for (String text :
                List.of("<Document/>", "a,b\n", "\u00EF\u00BB\u00BFa,b", "Änderung,Betrag\n", "\u00A3\u0001deflated")) {
            assertThat(judge(text.getBytes(ISO_8859_1), text.length())).as(text).isEqualTo(Verdict.UNKNOWN);
        }
    }

    @Test
    void skipsThroughAFileWithoutBeingFooledBySkipsPastItsEnd(@TempDir Path folder) throws Exception {
        byte[] recipient = Forge.packet(PacketTags.PUBLIC_KEY_ENC_SESSION, new byte[] {3, 0, 0});
        byte[] file = Bytes.concat(recipient, Forge.packet(PacketTags.SYM_ENC_INTEGRITY_PRO, new byte[1 << 20]));
        for (int cut : new int[] {0, 1, 10}) {
            Path path = Files.write(folder.resolve("upload"), Arrays.copyOf(file, file.length - cut));
            try (InputStream in = new FileInputStream(path.toFile()) {
                @Override
                public int read(byte[] into, int offset, int length) throws IOException {
                    assertThat(length).as("bytes read, not skipped").isLessThan(1000);
                    return super.read(into, offset, length);
                }
            }) {
                assertThat(CHECK.judge(in)).isEqualTo(cut == 0 ? Verdict.COMPLETE : Verdict.CUT_SHORT);
            }
        }
    }
}
