package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifeCycleTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aNewVersionTakesThePortWhenTheOldOneStopsAndNeitherLeavesAThread() throws Exception {
        MailboxServer older = rig.start();
        MailboxServer newer = rig.activate();
        rig.sftp("ls").succeeded();
        assertThat(newer.isListening()).isFalse();

        older.close();

        await().until(newer::isListening);
        rig.sftp("ls").succeeded();
        newer.close();
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .noneMatch(name -> name.startsWith("sshd-") || name.startsWith("h2h-mailbox")));
    }

    @Test
    void nodeSettingsThatCannotBeUsedAreNamed() throws Exception {
        assertThatThrownBy(() -> rig.activate("prot", "22")).hasMessageStartingWith("'prot' is not known");
        assertThatThrownBy(() -> rig.activate("idleTimeout", "0s")).hasMessageStartingWith("'idleTimeout'");
        assertThatThrownBy(() -> rig.activate("hostKey", "file:" + rig.shared.key(Rig.HOST_KEY) + ".pub"))
                .hasMessageStartingWith("'hostKey' must be an OpenSSH private key");
        assertThatThrownBy(() -> rig.activate("hostKey", Files.readString(rig.shared.key(Rig.HOST_KEY))))
                .hasMessage("'hostKey' must name a key as file:PATH or env:NAME");
    }

    @Test
    void channelSettingsThatCannotBeUsedAreNamedAndNeverRepeated() throws Exception {
        String good = rig.shared.publicKey(Rig.ACME_KEY);
        new CredentialsCheck().check(rig.acme.settings());
        for (String bad : List.of(
                Files.readString(rig.shared.key(Rig.ACME_KEY)),
                "from=\"192.0.2.1\" " + good,
                good + good,
                good.substring(0, 40),
                "ssh-ed25519",
                rig.shared.publicKey("weak-rsa-1024"))) {
            assertThatThrownBy(() -> check(Map.of("authorizedKeys", List.of(good, bad))))
                    .isInstanceOf(InvalidSetting.class)
                    .hasMessageStartingWith("'authorizedKeys' entry 2")
                    .hasMessageNotContaining("AAAA");
        }
        assertThatThrownBy(() -> check(Map.of())).hasMessageContaining("at least one");
        assertThatThrownBy(() -> check(Map.of("user", "a b", "authorizedKeys", good)))
                .hasMessageStartingWith("'user'");
        assertThatThrownBy(() -> check(Map.of("password", "x"))).hasMessageStartingWith("'password' is not known");
    }

    private static void check(Map<String, Object> settings) {
        new CredentialsCheck().check(new Settings(settings));
    }
}
