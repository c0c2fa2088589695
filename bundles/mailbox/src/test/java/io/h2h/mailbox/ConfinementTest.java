package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.sshd.client.channel.ChannelSubsystem;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinementTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPartnerSeesTwoFoldersAndNothingOfAnotherPartner() throws Exception {
        rig.start();
        rig.localFile("pay", 10);
        rig.deliver(rig.globex, "theirs", Rig.bytes(10));
        rig.sftpAs("GLOBEX", Rig.GLOBEX_KEY, "put pay inbox/theirs.part", "get outbox/theirs")
                .succeeded();

        assertThat(rig.sftp("cd ../..", "pwd", "ls -1a", "ls inbox", "ls outbox")
                        .succeeded()
                        .lines())
                .filteredOn(line -> !line.startsWith("sftp>"))
                .containsExactly("Remote working directory: /", "inbox", "outbox");
        SftpClient client = rig.client();
        for (String path : List.of(
                "outbox/theirs",
                "inbox/theirs.part",
                "../GLOBEX/outbox/theirs",
                "/outbox/../../GLOBEX/upload/outbox/theirs",
                rig.directory.resolve("pay").toString(),
                "../../../../../.." + rig.directory.resolve("pay"))) {
            assertThatThrownBy(() -> client.stat(path)).hasMessageContaining("No such file");
            assertThatThrownBy(() -> client.open(path)).hasMessageContaining("No such file");
            assertThatThrownBy(() -> client.remove(path)).hasMessageContaining("No such file");
            assertThatThrownBy(() -> client.rename(path, "inbox/mine")).isInstanceOf(IOException.class);
        }
        assertThat(rig.storedChunks()).isEqualTo(2);
        assertThat(rig.reception.files()).isEmpty();
    }

    @Test
    void nothingIsWrittenOrMovedOutsideTheInbox() throws Exception {
        rig.start();
        rig.localFile("pay", 10);
        rig.deliver(rig.acme, "report", Rig.bytes(20));
        rig.sftp("put pay inbox/a.part").succeeded();
        List<String> commands = List.of(
                "put pay outbox/new",
                "put pay outbox/report",
                "put pay /new",
                "put pay inbox/../new",
                "rename inbox/a.part outbox/a",
                "rename inbox/a.part ../a",
                "rename outbox/report inbox/report",
                "rename outbox/report outbox/other",
                "rename inbox other",
                "mkdir inbox/sub",
                "rmdir outbox");

        String output = rig.sftp(commands.stream().map(command -> "-" + command).toArray(String[]::new))
                .succeeded();

        assertThat(output.lines())
                .filteredOn(line -> line.endsWith("Permission denied"))
                .hasSameSizeAs(commands);
        assertThat(rig.sftp("ln -s outbox/report inbox/link").failed()).contains("unsupported");
        rig.sftp("ln outbox/report inbox/link").failed();
        assertThat(rig.sftp("ls -l inbox", "ls -l outbox").succeeded().lines())
                .filteredOn(line -> line.startsWith("-"))
                .satisfiesExactly(
                        line -> assertThat(line).matches(".* 10 .* a.part"),
                        line -> assertThat(line).matches(".* 20 .* report"));
        assertThat(rig.reception.files()).isEmpty();
    }

    @Test
    void thereIsNoShellCommandCopyOrForwarding() throws Exception {
        rig.start();
        rig.localFile("pay", 10);
        String ownPort = "127.0.0.1:" + rig.port;

        assertThat(ssh("-T", "127.0.0.1")).contains("shell request failed");
        assertThat(ssh("-tt", "127.0.0.1")).contains("PTY allocation request failed");
        assertThat(ssh("127.0.0.1", "true")).contains("exec request failed");
        assertThat(ssh("-s", "127.0.0.1", "netconf")).contains("subsystem request failed");
        assertThat(ssh("-W", ownPort, "127.0.0.1")).contains("stdio forwarding failed");
        assertThat(ssh("-N", "-oExitOnForwardFailure=yes", "-R", "127.0.0.1:0:" + ownPort, "127.0.0.1"))
                .contains("remote port forwarding failed");
        assertThat(rig.openSsh("scp", "acme", Rig.ACME_KEY, "", "-O", "pay", "127.0.0.1:inbox/")
                        .failed())
                .contains("exec request failed");
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MAX_VALUE, -1, 0, 6})
    void aRequestThatIsTooLongOrCutShortEndsItsSessionAlone(int length) throws Exception {
        rig.start();
        ClientSession connection = rig.connect();
        ChannelSubsystem channel = connection.createSubsystemChannel("sftp");
        channel.open().verify(Rig.PATIENCE);
        byte write = 6;
        channel.getInvertedIn()
                .write(ByteBuffer.allocate(10).putInt(length).put(write).array());
        channel.getInvertedIn().flush();

        await().until(channel::isClosed);
        assertThat(SftpClientFactory.instance().createSftpClient(connection).canonicalPath("."))
                .isEqualTo("/");
    }

    private String ssh(String... arguments) throws Exception {
        return rig.openSsh("ssh", "acme", Rig.ACME_KEY, "", arguments).failed();
    }
}
