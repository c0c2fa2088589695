package io.h2h.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.h2h.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GpgFilesTest {
    private static final byte[] PAYMENTS = Gateway.PAYMENTS;
    private static final String SEND = "-u =acme -r =bank --sign --encrypt ";

    @TempDir
    static Path folder;

    private static Gpg gpg;
    private static Gateway gateway;

    @BeforeAll
    static void makeKeys() throws Exception {
        gpg = new Gpg();
        for (String name : List.of("bank", "acme", "other")) {
            gpg.newKey(name);
        }
        gateway = gatewayFor("acme");
    }

    @AfterAll
    static void stopGpg() throws Exception {
        gpg.close();
    }

    private static Gateway gatewayFor(String partner) throws Exception {
        return new Gateway(folder, gpg.secretKey("bank"), gpg.publicKey(partner));
    }

    private static byte[] sentBy(String signer, String options) throws Exception {
        return gpg.run(options + " -u =" + signer + " -r =bank -se", PAYMENTS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "--armor",
                "--armor --comment Payroll --emit-version",
                "-z 0",
                "--compress-algo zip",
                "--compress-algo zlib",
                "--compress-algo bzip2",
                "--cipher-algo AES128",
                "--cipher-algo TWOFISH",
                "--cipher-algo CAST5",
                "--cipher-algo CAMELLIA256",
                "--digest-algo SHA384",
                "--digest-algo SHA512",
                "-r =other",
                "--throw-keyids -r =other",
                "-u =other",
                "--textmode",
                "--textmode --armor",
                "--symmetric --passphrase also --s2k-count 65536"
            })
    void readsWhatGpgWrites(String options) throws Exception {
        gateway.assertAccepts(gpg.run(SEND + options, PAYMENTS));
    }

    @ParameterizedTest
    @CsvSource({"rsa2048,rsa2048", "nistp256,nistp256", "nistp521,nistp521", "brainpoolP256r1,brainpoolP256r1"})
    void speaksOtherKindsOfKeyBothWays(String signing, String encrypting) throws Exception {
        gpg.run("--quick-add-key " + gpg.newPrimary(signing, signing + " sign never", "") + " " + encrypting
                + " encr never");
        Gateway own = new Gateway(folder, gpg.secretKey(signing), gpg.publicKey(signing));

        own.assertAccepts(gpg.run("-se -R =other -R =" + signing + " -u =" + signing, PAYMENTS));
        assertThat(gpg.run("--status-fd 2 --decrypt", own.encrypt(PAYMENTS))).isEqualTo(PAYMENTS);
        assertThat(gpg.log()).contains("GOODSIG");
    }

    @Test
    void provesTheSignatureOnlyAtTheEnd() throws Exception {
        InputStream plaintext = gateway.open(new ByteArrayInputStream(sentBy("acme", "")));

        assertThat(plaintext.readNBytes(PAYMENTS.length)).isEqualTo(PAYMENTS);
        assertThat(gateway.signature()).isEmpty();
        assertThat(plaintext.read()).isEqualTo(-1);
        assertThat(plaintext.read()).isEqualTo(-1);
        assertThat(gateway.signature().orElseThrow())
                .matches("key " + gpg.fingerprints("acme").get(0).substring(24) + " of 'acme', 20.*Z");
    }

    @ParameterizedTest
    @CsvSource({
        "--sign,--encrypt",
        "--sign --armor,--encrypt",
        "--sign -z 0,--encrypt --armor",
        "--sign --armor,--encrypt --textmode",
        "--sign,--encrypt --sign",
        "--sign --textmode,--encrypt"
    })
    void checksASignatureMadeInAnEarlierRun(String first, String second) throws Exception {
        gateway.assertAccepts(gpg.run("-u =acme -r =bank " + second, gpg.run("-u =acme " + first, PAYMENTS)));
        gateway.assertRefuses(
                gpg.run("-u =other -r =bank " + second, gpg.run("-u =other " + first, PAYMENTS)),
                ErrorCode.SEC_003,
                "not registered");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\r\nb\r\n", "a\nb\n", "a\r\nb\n"})
    void textModeGivesUnixLineEnds(String text) throws Exception {
        assertThat(gateway.decrypt(gpg.run(SEND + "--textmode", text.getBytes(UTF_8))))
                .asString(UTF_8)
                .isEqualTo("a\nb\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\rb\n", "a  \nb\t\n", "no line end"})
    void textModeKeepsEverythingElse(String text) throws Exception {
        assertThat(gateway.decrypt(gpg.run(SEND + "--textmode", text.getBytes(UTF_8))))
                .asString(UTF_8)
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "Änderung,Betrag\r\n1,2\r\n", "Èa", "Êtes,vous\n"})
    void contentThatResemblesAPacketStaysAsItIs(String text) throws Exception {
        byte[] content = text.getBytes(ISO_8859_1);
        assertThat(gateway.decrypt(gpg.run(SEND, content))).isEqualTo(content);
    }

    @ParameterizedTest
    @CsvSource({
        "-r =bank --encrypt,SEC_002,no signature",
        "-u =other -r =bank -se,SEC_003,not registered",
        "-u =acme --sign,SEC_001,not encrypted",
        "-u =acme --sign --armor,SEC_001,not encrypted",
        "-u =acme --clearsign,SEC_001,not encrypted",
        "-u =acme -r =other -se,SEC_001,encrypted to key",
        "-u =acme -R =other -se,SEC_001,a hidden key",
        "-u =acme --sign --symmetric --passphrase x --s2k-count 65536,SEC_001,passphrase only",
        "-u =acme -r =bank -se --rfc2440 --cipher-algo CAST5,SEC_001,no integrity packet"
    })
    void refusesByName(String arguments, ErrorCode code, String words) throws Exception {
        gateway.assertRefuses(gpg.run(arguments, PAYMENTS), code, words);
    }

    @Test
    void refusesPlainClearSignedAndTwiceEncryptedFiles() throws Exception {
        gateway.assertRefuses(PAYMENTS, ErrorCode.SEC_001, "not encrypted");
        gateway.assertRefuses(new byte[0], ErrorCode.SEC_005, "cut short");
        gateway.assertRefuses(
                gpg.run("-r =bank -e", gpg.run("-u =acme --clearsign", PAYMENTS)), ErrorCode.SEC_004, "clear-signed");
        gateway.assertRefuses(gpg.run("-r =bank -e", sentBy("acme", "")), ErrorCode.SEC_001, "encrypted twice");
    }

    @Test
    void refusesWeakHashesAndShortKeys() throws Exception {
        gpg.newPrimary("legacy", "rsa2048 sign never", "--cert-digest-algo SHA1");
        Gateway legacy = gatewayFor("legacy");
        legacy.assertAccepts(sentBy("legacy", "--digest-algo SHA224"));
        legacy.assertRefuses(sentBy("legacy", "--digest-algo SHA1"), ErrorCode.SEC_004, "SHA-1");
        legacy.assertRefuses(sentBy("legacy", "--digest-algo MD5 --allow-weak-digest-algos"), ErrorCode.SEC_004, "MD5");

        gpg.newPrimary("short", "rsa1024 sign never", "");
        gatewayFor("short").assertRefuses(sentBy("short", ""), ErrorCode.SEC_004, "1024 bits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--armor", "-z 0"})
    void refusesAFileCutShortOrWithMoreAfterIt(String options) throws Exception {
        byte[] file = sentBy("acme", options);
        gateway.assertRefuses(Arrays.copyOf(file, file.length - 10), ErrorCode.SEC_005, "cut short");
        gateway.assertRefuses(Bytes.concat(file, file), ErrorCode.SEC_005, "More data follows");
        gateway.assertRefuses(Bytes.concat(file, new byte[] {'x'}), ErrorCode.SEC_005, "More data follows");
    }

    @Test
    void readsArmorThatWindowsHasHandled() throws Exception {
        String armor = new String(sentBy("acme", "--armor"), UTF_8);
        gateway.assertAccepts(("\uFEFF\n" + armor + "\n").replace("\n", "\r\n").getBytes(UTF_8));
        gateway.assertAccepts(
                armor.replace("\n\n", "\n").replaceFirst("\n=....\n", "\n").getBytes(UTF_8));
    }

    @Test
    void judgesAKeysExpiryAtReceipt() throws Exception {
        gpg.newPrimary("brief", "ed25519 sign 2d", "");
        byte[] file = sentBy("brief", "");
        Gateway brief = gatewayFor("brief");

        brief.assertAccepts(file);
        brief.at(Instant.now().plus(Duration.ofDays(3))).assertRefuses(file, ErrorCode.SEC_006, "expired at");

        gpg.run(Gpg.daysAgo(-1) + " --quick-set-expire "
                + gpg.fingerprints("brief").get(0) + " 1y");
        brief.withPartnerKeys(gpg.publicKey("brief")).assertAccepts(file);
    }

    @Test
    void aSigningSubkeyFallsWithItsRevokedPrimaryInAnyCopy() throws Exception {
        String primary = gpg.newPrimary("stolen", "ed25519 cert never", "");
        gpg.run("--quick-add-key " + primary + " ed25519 sign never");
        byte[] file = sentBy("stolen", "");
        byte[] cosigned = sentBy("stolen", "-u =acme");
        String before = gpg.publicKey("stolen");
        Gateway stolen = gatewayFor("stolen");
        stolen.assertAccepts(file);

        gpg.revoke(primary);

        stolen.withPartnerKeys(before, gpg.publicKey("stolen")).assertRefuses(file, ErrorCode.SEC_007, "revoked");
        stolen.assertRefuses(cosigned, ErrorCode.SEC_007, "revoked");
        stolen.withPartnerKeys(gpg.publicKey("stolen") + gpg.publicKey("acme")).assertAccepts(cosigned);
    }

    @Test
    void unlocksTheBanksSubkeysWithAPassphrase() throws Exception {
        gpg.run("--passphrase sesame --quick-generate-key locked future-default default never");
        byte[] subkeys = gpg.run("--passphrase sesame --export-secret-subkeys =locked");
        byte[] file = gpg.run("-u =acme -r =locked -se", PAYMENTS);

        gatewayFor("acme").withBankKey(subkeys, "sesame").assertAccepts(file);
        gatewayFor("acme").withBankKey(subkeys, "wrong").assertRefuses(file, ErrorCode.SEC_009, "passphrase");
    }
}
