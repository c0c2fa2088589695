package io.h2h.fileadapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.config.ChannelConfig;
import io.h2h.sandbox.sshd.OpenSshServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordLoginTest {
    @Test
    void aWrongPasswordIsTriedOnceALoginAndAMendedOneWorks(@TempDir Path home) throws Exception {
        KeyPair hostKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
        Path password = Files.writeString(home.resolve("password"), "wrong\n");
        Files.writeString(Files.createDirectory(home.resolve("in")).resolve("pay"), "<pay>");
        AtomicInteger tries = new AtomicInteger();
        try (SshServer server = SshServer.setUpDefaultServer();
                TestNode node = new TestNode(new TestHost())) {
            server.setHost(OpenSshServer.HOST);
            server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
            server.setPasswordAuthenticator((user, given, session) -> {
                tries.incrementAndGet();
                return given.equals("right");
            });
            server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
            server.setFileSystemFactory(new VirtualFileSystemFactory(home));
            server.start();
            ChannelConfig channel = TestNode.channel(
                    "ACME",
                    "sftp",
                    Map.of(
                            "host",
                            OpenSshServer.HOST,
                            "port",
                            Integer.toString(server.getPort()),
                            "user",
                            "bank",
                            "password",
                            "file:" + password,
                            "hostKeys",
                            PublicKeyEntry.toString(hostKey.getPublic()),
                            "inbox",
                            "/in",
                            "outbox",
                            "/out"));

            assertThatThrownBy(() -> node.channels.poll(channel)).hasMessageContaining("refused the login");
            assertThat(tries).hasValue(1);

            Files.writeString(password, "right\n");
            assertThat(node.channels.poll(channel)).hasSize(1);
        }
    }
}
