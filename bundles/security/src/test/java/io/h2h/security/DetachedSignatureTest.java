package io.h2h.security;

import static io.h2h.security.Gateway.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.host.channel.CompletenessCheck.Verdict;
import io.h2h.host.channel.DetachedSignatures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DetachedSignatureTest {
    @TempDir
    static Path folder;

    private static Gpg gpg;
    private static Gateway gateway;
    private static byte[] encrypted;

    @BeforeAll
    static void makeKeys() throws Exception {
        gpg = new Gpg();
        for (String name : List.of("bank", "acme", "other")) {
            gpg.newKey(name);
        }
        gateway = new Gateway(folder, gpg.secretKey("bank"), gpg.publicKey("acme"));
        encrypted = gpg.run("-r =other -R =bank --encrypt", PAYMENTS);
    }

    @AfterAll
    static void stopGpg() throws Exception {
        gpg.close();
    }

    private static byte[] joined(byte[] signature, byte[] file) throws IOException {
        return DetachedSignatures.join(signature, new ByteArrayInputStream(file))
                .readAllBytes();
    }

    private static byte[] signature(String signer, byte[] data) throws Exception {
        return gpg.run("-u =" + signer + " --detach-sign", data);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--armor", "--armor --textmode -u =other"})
    void coversThePlaintextOrTheEncryptedFile(String options) throws Exception {
        byte[] armored = gpg.run("--armor -r =bank --encrypt", PAYMENTS);
        String sign = options + " -u =acme --detach-sign";

        gateway.assertAccepts(joined(gpg.run(sign, PAYMENTS), encrypted));
        gateway.assertAccepts(joined(gpg.run(sign, armored), armored));
    }

    @Test
    void mayStandBesideASignatureInside() throws Exception {
        byte[] signed = gpg.run("-u =acme -r =bank --sign --encrypt", PAYMENTS);

        gateway.assertAccepts(joined(signature("acme", signed), signed));
        gateway.assertAccepts(joined(signature("acme", encrypted), encrypted));
    }

    @Test
    void signingAnothersSignedFileDoesNotOpenIt() throws Exception {
        byte[] anothers = gpg.run("-u =other -r =bank --sign --encrypt", PAYMENTS);

        gateway.assertRefuses(joined(signature("acme", anothers), anothers), ErrorCode.SEC_004, "does not match");
    }

    @Test
    void aWrongOrMissingHalfIsNamed() throws Exception {
        gateway.assertRefuses(encrypted, ErrorCode.SEC_002, "none came beside it");
        gateway.assertRefuses(joined(signature("other", PAYMENTS), encrypted), ErrorCode.SEC_003, "not registered");
        gateway.assertRefuses(joined(signature("acme", new byte[1]), encrypted), ErrorCode.SEC_004, "does not match");
        gateway.assertRefuses(joined(new byte[0], encrypted), ErrorCode.SEC_004, "no detached signature");
        gateway.assertRefuses(joined(signature("acme", PAYMENTS), PAYMENTS), ErrorCode.SEC_001, "not encrypted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--armor"})
    void aSignatureAloneIsCompleteAndIsAnswered(String options) throws Exception {
        byte[] alone = gpg.run(options + " -u =acme --detach-sign", PAYMENTS);

        gateway.assertRefuses(alone, ErrorCode.SEC_011, "No file of this signature's name");
        assertThat(new FramingCheck().judge(new ByteArrayInputStream(alone))).isEqualTo(Verdict.COMPLETE);
        for (int length = 0; length < alone.length - 1; length++) {
            assertThat(new FramingCheck().judge(new ByteArrayInputStream(alone, 0, length)))
                    .isEqualTo(Verdict.CUT_SHORT);
        }
    }
}
