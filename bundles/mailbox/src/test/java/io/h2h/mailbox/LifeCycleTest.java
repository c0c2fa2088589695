package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifeCycleTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aStoppingServerClosesIdleConnectionsAndLetsAnUploadFinishWhileItsSuccessorServes() throws Exception {
        MailboxServer older = rig.start("drainTimeout", "1m");
        SftpClient busy = rig.client();
        SftpClient.CloseableHandle upload = busy.open("/inbox/slow.xml", OpenMode.Write, OpenMode.Create);
        busy.write(upload, 0, Rig.bytes(100));
        SftpClient idle = rig.client();
        rig.start();

        FutureTask<Void> stop = new FutureTask<>(() -> {
            older.close();
            return null;
        });
        new Thread(stop).start();

        rig.sftp("ls").succeeded();
        await().until(() -> idle.getSession().isClosed());
        assertThat(stop).isNotDone();
        busy.write(upload, 100, Rig.bytes(100));
        upload.close();
        busy.getSession().close();
        assertThat(stop).succeedsWithin(Rig.PATIENCE);
        assertThat(rig.reception.files()).hasSize(1);
    }

    @Test
    void anUploadThatOutlastsTheDrainIsCutAndNoThreadIsLeft() throws Exception {
        MailboxServer server = rig.start("drainTimeout", "100ms");
        SftpClient client = rig.client();
        client.write(client.open("/inbox/stalled.xml", OpenMode.Write, OpenMode.Create), 0, Rig.bytes(100));

        server.close();

        await().until(() -> client.getSession().isClosed());
        assertThat(rig.reception.files()).isEmpty();
        rig.stopClient();
        await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .noneMatch(name -> name.startsWith("sshd-") || name.startsWith("h2h-mailbox")));
    }

    @Test
    void nodeSettingsThatCannotBeUsedAreNamed() throws Exception {
        assertThatThrownBy(() -> rig.start("prot", "22")).hasMessageStartingWith("'prot' is not known");
        assertThatThrownBy(() -> rig.start("idleTimeout", "0s")).hasMessageStartingWith("'idleTimeout'");
        assertThatThrownBy(() -> rig.start("hostKey", "file:" + rig.keys.privateKey(Rig.HOST_KEY) + ".pub"))
                .hasMessageStartingWith("'hostKey' must be an OpenSSH private key");
        assertThatThrownBy(() -> rig.start("hostKey", Files.readString(rig.keys.privateKey(Rig.HOST_KEY))))
                .hasMessage("'hostKey' must name a key as file:PATH, env:NAME or vault:MOUNT/PATH#FIELD");
    }

    @Test
    void channelSettingsThatCannotBeUsedAreNamedAndNeverRepeated() throws Exception {
        String good = rig.keys.publicKey(Rig.ACME_KEY);
        new CredentialsCheck().check(rig.acme.settings());
        for (String bad : List.of(
                Files.readString(rig.keys.privateKey(Rig.ACME_KEY)),
                "from=\"192.0.2.1\" " + good,
                good + good,
                good.substring(0, 40),
                "ssh-ed25519",
                rig.keys.publicKey("weak-rsa-1024"))) {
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
