package io.h2h.fileadapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsCheckTest {
    private static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "A".repeat(43);
    private static final Map<String, Object> SFTP = Map.of(
            "host",
            "sftp.example",
            "user",
            "bank",
            "privateKey",
            "env:KEY",
            "hostKeys",
            KEY,
            "inbox",
            "in",
            "outbox",
            "out");
    private static final Map<String, Object> DIRECTORY = Map.of("inbox", "/srv/in", "outbox", "/srv/out");

    @Test
    void theDefaultsAreSafe() {
        SftpSettings settings = SftpSettings.of(new Settings(SFTP));

        assertThat(settings.port()).isEqualTo(22);
        assertThat(settings.allowSha1Rsa()).isFalse();
        assertThat(settings.timing().gracePeriod()).isEqualTo(Duration.ofMinutes(10));
    }

    @ParameterizedTest
    @CsvSource({
        "host,",
        "host, sftp://sftp.example",
        "host, sftp.example:22",
        "port, 70000",
        "user, ' '",
        "privateKey,",
        "privateKey, the key itself",
        "password, the password itself",
        "passphrase, the passphrase itself",
        "hostKeys,",
        "hostKeys, SHA256:onlyAFingerprint",
        "outbox, ./in/",
        "inbox, in\\sub",
        "timeout, 0s",
        "pollInterval, 30",
        "gracePeriod, 999999999d",
        "allowSha1Rsa, maybe",
        "strictHostKeyChecking, no"
    })
    void aBadSftpSettingIsRefusedByItsKey(String key, String value) {
        assertRefused(new SftpSettingsCheck(), SFTP, key, value);
    }

    @ParameterizedTest
    @CsvSource({"inbox,", "inbox, relative", "outbox, /srv/x/../in", "stableFor, soon", "host, sftp.example"})
    void aBadDirectorySettingIsRefusedByItsKey(String key, String value) {
        assertRefused(new DirectorySettingsCheck(), DIRECTORY, key, value);
    }

    @Test
    void aHostKeyThatIsCutMislabelledOrRevokedIsRefused() {
        for (int length = 0; length < KEY.length(); length++) {
            assertRefused(new SftpSettingsCheck(), SFTP, "hostKeys", KEY.substring(0, length));
        }
        assertRefused(new SftpSettingsCheck(), SFTP, "hostKeys", KEY.replace("ssh-ed25519", "ssh-rsa"));
        assertRefused(new SftpSettingsCheck(), SFTP, "hostKeys", "@revoked sftp.example " + KEY);
        assertRefused(new SftpSettingsCheck(), SFTP, "hostKeys", KEY + "\n" + KEY);
    }

    private static void assertRefused(SettingsCheck check, Map<String, Object> good, String key, String value) {
        Map<String, Object> settings = new HashMap<>(good);
        settings.compute(key, (unused, old) -> value);
        assertThatExceptionOfType(InvalidSetting.class)
                .isThrownBy(() -> check.check(new Settings(settings)))
                .matches(refusal -> refusal.key().equals(key));
    }
}
