package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.CompletenessCheck;
import io.h2h.host.config.PartnerKeys;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PgpEncryptTest {
    @TempDir
    static Path folder;

    private static Gpg gpg;

    @BeforeAll
    static void makeKeys() throws Exception {
        gpg = new Gpg();
        gpg.newKey("bank");
        gpg.newKey("acme");
    }

    @AfterAll
    static void stopGpg() throws Exception {
        gpg.close();
    }

    private static Gateway gatewayFor(String partner) throws Exception {
        return new Gateway(folder, gpg.secretKey("bank"), gpg.publicKey(partner));
    }

    private static String keyId(String name, int index) throws Exception {
        return gpg.fingerprints(name).get(index).substring(24);
    }

    /** Has gpg decrypt a report and check the bank's signature; returns the ids of its recipients. */
    private static List<String> recipientsOf(Gateway gateway, byte[] report) throws Exception {
        String signature = "GOODSIG " + keyId("bank", 0);
        assertThat(gpg.run("--status-fd 2 --decrypt", gateway.encrypt(report))).isEqualTo(report);
        assertThat(gpg.log()).contains(signature, "GOODMDC");
        return gpg.log()
                .lines()
                .filter(line -> line.contains("ENC_TO"))
                .map(line -> line.split(" ")[2])
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16_378, 500_000})
    void gpgReadsAReportThatIsEncryptedToPartnerAndBank(int size) throws Exception {
        byte[] report = new byte[size];
        new Random(size).nextBytes(report);
        assertThat(recipientsOf(gatewayFor("acme"), report))
                .containsExactlyInAnyOrder(keyId("acme", 1), keyId("bank", 1));
    }

    @Test
    void picksTheCurrentSubkeyNotTheExpiredOneOrTheSigningPrimary() throws Exception {
        String primary = gpg.newPrimary("rotated", "rsa2048 sign never", Gpg.daysAgo(20));
        gpg.run(Gpg.daysAgo(19) + " --quick-add-key " + primary + " cv25519 encr never");
        gpg.run(Gpg.daysAgo(10) + " --quick-add-key " + primary + " cv25519 encr 2d");

        assertThat(recipientsOf(gatewayFor("rotated"), Gateway.PAYMENTS))
                .containsExactlyInAnyOrder(keyId("rotated", 1), keyId("bank", 1));
    }

    @Test
    void encryptsToAPrimaryKeyThatHasNoSubkey() throws Exception {
        gpg.newPrimary("single", "rsa2048 sign,encr never", "");

        assertThat(recipientsOf(gatewayFor("single"), Gateway.PAYMENTS))
                .containsExactlyInAnyOrder(keyId("single", 0), keyId("bank", 1));
    }

    @Test
    void waitsWhenThereIsNoUsableKey() throws Exception {
        gpg.newPrimary("signer", "ed25519 sign never", "");
        gpg.revoke(gpg.newKey("revoked"));
        Gateway cannotSign = new Gateway(folder, gpg.run("--export-secret-subkeys =bank"), gpg.publicKey("acme"));

        for (Gateway gateway : List.of(gatewayFor("signer"), gatewayFor("revoked"), cannotSign)) {
            assertThatThrownBy(() -> gateway.encrypt(Gateway.PAYMENTS))
                    .hasMessageMatching("SEC_009: .* has no current .*");
        }
    }

    @Test
    void addsItsSuffixCompressesAndLeavesTheStreamOpen() throws Exception {
        ReportFile sealed =
                gatewayFor("acme").encrypt(new ReportFile("pay.final.xml", out -> out.write(Gateway.PAYMENTS)));
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("closed");
            }
        };

        sealed.content().writeTo(out);

        assertThat(sealed.name()).isEqualTo("pay.final.xml.pgp");
        assertThat(out.size()).isLessThan(Gateway.PAYMENTS.length / 3);
    }

    @Test
    void aReportThatFailsHalfWayIsNeverFinished() throws Exception {
        GatewayException down = new GatewayException(ErrorCode.SYS_004, "Down.");
        ReportFile sealed = gatewayFor("acme").encrypt(new ReportFile("pay.xml", out -> {
            out.write(Gateway.PAYMENTS);
            throw down;
        }));
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThatThrownBy(() -> sealed.content().writeTo(out)).isSameAs(down);
        assertThat(new FramingCheck().judge(new ByteArrayInputStream(out.toByteArray())))
                .isEqualTo(CompletenessCheck.Verdict.CUT_SHORT);
    }

    @Test
    void neitherStepTakesSettings() {
        Settings settings = new Settings(Map.of("armor", "true"));
        for (SettingsCheck step : List.<SettingsCheck>of(
                new PgpEncrypt(new KeyCache()), new PgpDecrypt(new KeyCache(), new MemoryRegister()))) {
            assertThatThrownBy(() -> step.check(settings)).isInstanceOf(InvalidSetting.class);
        }
    }

    @Test
    void listsTheFingerprintsOfPublicKeysOnly() throws Exception {
        PartnerKeys keys = new KeyFingerprints();
        String acme = gpg.publicKey("acme");
        String secret = new String(gpg.secretKey("bank"), UTF_8);

        assertThat(keys.fingerprints(acme + gpg.publicKey("bank")))
                .hasSize(4)
                .containsAll(gpg.fingerprints("acme"))
                .containsAll(gpg.fingerprints("bank"));
        assertThatThrownBy(() -> keys.fingerprints(acme + secret))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("secret key");
        for (String text : List.of("", "ssh-ed25519 AAAA", acme.substring(0, acme.length() / 2))) {
            assertThatThrownBy(() -> keys.fingerprints(text)).isInstanceOf(IllegalArgumentException.class);
        }
    }
}
