package io.h2h.security;

import static io.h2h.security.Gateway.PAYMENTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.h2h.api.ErrorCode;
import io.h2h.host.config.Bank;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.Keys.State;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyRotationTest {
    @TempDir
    static Path folder;

    private static Gpg gpg;
    private static String bank;
    private static String acme;
    private static byte[] underOldKeys;
    private static byte[] underNewKeys;

    private Gateway gateway;
    private KeyDesk desk;

    @BeforeAll
    static void makeKeys() throws Exception {
        gpg = new Gpg();
        bank = gpg.newKey("bank");
        acme = gpg.newKey("acme");
        gpg.newKey("bank2");
        gpg.newKey("acme2");
        underOldKeys = gpg.run("-u =acme -r =bank --sign --encrypt", PAYMENTS);
        underNewKeys = gpg.run("-u =acme2 -r =bank2 --sign --encrypt", PAYMENTS);
    }

    @AfterAll
    static void stopGpg() throws Exception {
        gpg.close();
    }

    @BeforeEach
    void startWithOldKeys() throws Exception {
        gateway = new Gateway(folder, gpg.secretKey("bank"), gpg.publicKey("acme"));
        desk = gateway.desk();
    }

    private void importNewKeys() throws Exception {
        Path secret = Files.write(gateway.bankKeyFile(1), gpg.secretKey("bank2"));
        desk.importBankKey(new Bank.SecretKey("file:" + secret, null), "ada", false);
        desk.importPartnerKey("ACME", gpg.run("--export =acme2"), "ada", false);
    }

    private String listedReport() throws Exception {
        gpg.run("--verbose --decrypt", gateway.encrypt(PAYMENTS));
        return gpg.log();
    }

    private static String encryptionKey(String name) throws Exception {
        return gpg.fingerprints(name).get(1).substring(24);
    }

    @Test
    void duringTheOverlapBothKeysServeAndAfterItOnlyTheNew() throws Exception {
        importNewKeys();

        gateway.assertAccepts(underOldKeys);
        gateway.assertAccepts(underNewKeys);
        assertThat(listedReport())
                .contains(encryptionKey("acme"), encryptionKey("acme2"), encryptionKey("bank"), encryptionKey("bank2"))
                .contains("Good signature from \"bank\"");

        desk.retire(acme, "ada", false);
        gateway.assertRefuses(underOldKeys, ErrorCode.SEC_003, "not registered");
        desk.retire(bank, "ada", false);
        gateway.assertRefuses(underOldKeys, ErrorCode.SEC_001, "No key of the bank");
        gateway.assertAccepts(underNewKeys);
        assertThat(listedReport())
                .doesNotContain(encryptionKey("acme"), encryptionKey("bank"))
                .contains("Good signature from \"bank2\"");
        assertThat(desk.retired(null)).extracting(Keys.Key::primary).containsExactly(bank, bank, acme, acme);
    }

    @Test
    void retiredKeysServeAFileThatWaitedOrIsReprocessed() throws Exception {
        Instant arrival = Instant.now();
        importNewKeys();
        desk.retire(acme, "ada", false);
        desk.retire(bank, "ada", false);

        gateway.at(arrival).assertAccepts(underOldKeys);
        gateway.register.firstReceipt = arrival;
        gateway.at(Instant.now()).assertAccepts(underOldKeys);
        Files.delete(gateway.bankKeyFile(0));
        gateway.assertRefuses(underOldKeys, ErrorCode.SEC_009, "cannot be read");
    }

    @Test
    void aRevocationIsMergedInAndOutlastsRetirement() throws Exception {
        String stolen = gpg.newKey("stolen");
        byte[] before = gpg.run("--export =stolen");
        byte[] file = gpg.run("-u =stolen -r =bank --sign --encrypt", PAYMENTS);
        desk.importPartnerKey("ACME", before, "ada", false);
        gateway.at(Instant.now()).assertAccepts(file);

        gpg.revoke(stolen);
        desk.importPartnerKey("ACME", gpg.run("--export =stolen"), "ada", false);
        desk.importPartnerKey("ACME", before, "ada", false);

        assertThat(gateway.register.partnerKeys).hasSize(2);
        assertThat(desk.list("ACME")).extracting(Keys.Key::state).endsWith(State.REVOKED, State.REVOKED);
        desk.retire(stolen, "ada", false);
        gateway.assertRefuses(file, ErrorCode.SEC_007, "revoked");
    }

    @Test
    void refusesWhatWouldBreakOrLeak() throws Exception {
        byte[] secret = gpg.secretKey("acme2");
        String subkey = gpg.fingerprints("acme").get(1);

        assertThatThrownBy(() -> desk.retire(acme, "ada", false)).hasMessageContaining("import its successor");
        assertThatThrownBy(() -> desk.retire(bank, "ada", false)).hasMessageContaining("import its successor");
        assertThatThrownBy(() -> desk.retire(subkey, "ada", false)).hasMessageContaining("primary key is " + acme);
        assertThatThrownBy(() -> desk.importPartnerKey("ACME", secret, "ada", false))
                .hasMessageContaining("secret key");
        assertThatThrownBy(() -> desk.importPartnerKey("ACME", PAYMENTS, "ada", false))
                .hasMessageContaining("not an OpenPGP key");
    }

    @Test
    void expiryIsListedAndAnnouncedOnceForEachThreshold() throws Exception {
        String brief = gpg.newPrimary("brief", "ed25519 sign 20d", "");
        gpg.run("--quick-add-key " + brief + " cv25519 encr never");
        gateway.withPartnerKeys(gpg.publicKey("brief"));
        ExpiryWatch watch = new ExpiryWatch(desk, gateway.register);
        watch.stop();

        for (int day = 0; day < 60; day++) {
            watch.look(Instant.now().plus(Duration.ofDays(day)));
        }

        assertThat(desk.list("ACME"))
                .extracting(Keys.Key::algorithm, Keys.Key::use, Keys.Key::state)
                .containsExactly(tuple("Ed25519", "sign", State.EXPIRING), tuple("X25519", "encrypt", State.EXPIRING));
        assertThat(gateway.register.announced.values())
                .hasSize(5)
                .allMatch(sentence -> sentence.contains(brief + " of partner ACME"))
                .last()
                .asString()
                .contains("expired at");
    }
}
