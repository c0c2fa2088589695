package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.Socket;
import java.security.Security;
import java.util.List;
import java.util.Map;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.CloseableHandle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(strings = {"ed25519-256", "ecdsa-256", "ecdsa-521", "rsa-2048"})
    void eachKindOfKeyServesForHostAndUserWithTheJdksProvidersAlone(String kind) throws Exception {
        List<String> keys = List.of(rig.keys.publicKey(Rig.GLOBEX_KEY), rig.keys.publicKey("acme-" + kind));
        rig.channels.set(Rig.channel("ACME", Map.of("authorizedKeys", keys)));
        rig.start("hostKey", "file:" + rig.keys.privateKey("host-" + kind));
        rig.pin("host-" + kind);

        assertThat(rig.sftpAs("ACME", "acme-" + kind, "ls").succeeded()).contains("inbox");
        assertThat(Security.getProviders())
                .allMatch(provider -> provider.getClass().getModule().isNamed());
    }

    @Test
    void aClientMayPinAnyOfSeveralHostKeys() throws Exception {
        rig.start(
                "extraHostKeys",
                "file:" + rig.keys.privateKey("host-ecdsa-256") + ", file:" + rig.keys.privateKey("host-rsa-2048"));
        rig.pin("host-rsa-2048");
        rig.sftp("ls").succeeded();
    }

    @Test
    void aKeyOpensOnlyItsOwnUserAndNoOtherMethodIsOffered() throws Exception {
        rig.start();
        assertThat(rig.sftpAs("acme", Rig.GLOBEX_KEY, "ls").failed()).contains("Permission denied (publickey)");
        assertThat(rig.sftpAs("ACME", Rig.ACME_KEY, "ls").failed()).contains("Permission denied (publickey)");
    }

    @Test
    void aLoginThatFitsTwoMailboxesOpensNeitherAndABadChannelHarmsNoOther() throws Exception {
        rig.channels.set(
                rig.acme, Rig.channel("OTHER", rig.acme.settings().values()), Rig.channel("BAD", Map.of()), rig.globex);
        rig.start();
        assertThat(rig.sftp("ls").failed()).contains("Permission denied");
        rig.sftpAs("GLOBEX", Rig.GLOBEX_KEY, "ls").succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"disabled", "key removed", "given to another"})
    void aWithdrawnLoginCannotFinishItsUpload(String how) throws Exception {
        rig.start();
        SftpClient client = rig.client();
        ClientSession silent = rig.connect();
        CloseableHandle upload = UploadTest.create(client, "inbox/pay");

        switch (how) {
            case "disabled" -> rig.channels.set(rig.globex);
            case "key removed" ->
                rig.channels.set(Rig.channel(
                        "ACME", Map.of("user", "acme", "authorizedKeys", rig.keys.publicKey(Rig.GLOBEX_KEY))));
            default -> rig.channels.set(Rig.channel("OTHER", rig.acme.settings().values()));
        }

        assertThatThrownBy(upload::close).isInstanceOf(IOException.class);
        await().until(silent::isClosed);
        assertThat(rig.reception.files()).isEmpty();
    }

    @Test
    void oneUsersSessionsAreLimitedWithoutHinderingAnother() throws Exception {
        rig.start("maxSessionsPerUser", "1");
        rig.connect();
        assertThat(rig.sftp("ls").failed()).contains("Too many concurrent connections");
        rig.sftpAs("GLOBEX", Rig.GLOBEX_KEY, "ls").succeeded();
    }

    @Test
    void connectionsAreLimited() throws Exception {
        rig.start("maxConnections", "1");
        ClientSession first = rig.connect();
        rig.sftp("ls").failed();
        first.close();
        await().untilAsserted(() -> rig.sftp("ls").succeeded());
    }

    @Test
    void aConnectionThatNeverLogsInIsClosed() throws Exception {
        rig.start("authTimeout", "100ms");
        try (Socket socket = new Socket("127.0.0.1", rig.port)) {
            socket.setSoTimeout((int) Rig.PATIENCE.toMillis());
            assertThat(socket.getInputStream().readAllBytes()).asString().startsWith("SSH-2.0-H2H");
        }
    }

    @Test
    void anIdleConnectionIsClosed() throws Exception {
        rig.start("idleTimeout", "2s");
        await().atMost(Rig.PATIENCE).until(rig.connect()::isClosed);
    }
}
