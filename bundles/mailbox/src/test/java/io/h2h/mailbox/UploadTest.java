package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.mailbox.RecordingReception.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.Attributes;
import org.apache.sshd.sftp.client.SftpClient.CloseableHandle;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UploadTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void eachUploadIsReceivedWholeAndLeavesTheInbox() throws Exception {
        rig.start();
        byte[] bytes = rig.localFile("pay.pgp", 5_000_000);
        rig.sftp("put -p pay.pgp inbox/", "chmod 640 inbox/pay.pgp", "cd inbox", "put pay.pgp")
                .succeeded();

        assertThat(rig.reception.names()).containsExactly("ACME pay.pgp", "ACME pay.pgp");
        assertThat(rig.reception.files())
                .allSatisfy(file -> assertThat(file.bytes()).isEqualTo(bytes));
        assertThat(rig.sftp("ls -1 inbox").succeeded()).doesNotContain("pay.pgp");
        assertThat(rig.spoolCount()).isZero();
    }

    @Test
    void aFailureToCommitFailsTheCloseWithoutShowingTheBanksInsides() throws Exception {
        rig.start();
        rig.reception.fault = Fault.BEFORE_COMMIT;
        rig.localFile("pay.pgp", 10);
        rig.sftp("put pay.pgp inbox/").failed();

        CloseableHandle upload = create(rig.client(), "inbox/pay.pgp");
        assertThatThrownBy(upload::close).hasMessageContaining("Try again").hasMessageNotContaining("db-host");
        assertThat(rig.spoolCount()).isZero();
    }

    @Test
    void aHoleFailsTheClose() throws Exception {
        rig.start();
        SftpClient client = rig.client();
        for (String name : List.of("inbox/pay.pgp", "inbox/pay.part")) {
            CloseableHandle upload = create(client, name);
            client.write(upload, 0, Rig.bytes(10));
            client.write(upload, 11, Rig.bytes(10));
            assertThatThrownBy(upload::close).hasMessageContaining("never written");
            assertThatThrownBy(() -> client.stat(name)).hasMessageContaining("No such file");
        }
        assertThat(rig.reception.files()).isEmpty();
    }

    @Test
    void aSizeThatWasAnnouncedMustBeReached() throws Exception {
        rig.start();
        SftpClient client = rig.client();
        CloseableHandle upload = create(client, "inbox/pay.pgp");
        client.setStat(upload, new Attributes().size(20));
        client.write(upload, 0, Rig.bytes(10));
        assertThatThrownBy(upload::close).hasMessageContaining("never written");
    }

    @Test
    void aWriteOverTheSizeLimitFailsAndSoDoesTheClose() throws Exception {
        rig.start("maxFileBytes", "100");
        SftpClient client = rig.client();
        CloseableHandle upload = create(client, "inbox/pay.pgp");
        client.write(upload, 0, Rig.bytes(100));
        assertThatThrownBy(() -> client.write(upload, 100, Rig.bytes(1))).hasMessageContaining("at most 100 bytes");
        assertThatThrownBy(upload::close).hasMessageContaining("has failed");
        assertThat(rig.reception.files()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"socket", "channel", "server"})
    void anUploadThatIsCutOffIsDiscarded(String whatEnds) throws Exception {
        MailboxServer server = rig.start();
        SftpClient client = rig.client();
        client.write(create(client, "inbox/pay.pgp"), 0, Rig.bytes(1000));
        client.write(create(client, "inbox/pay.part"), 0, Rig.bytes(1000));
        assertThat(rig.spoolCount()).isEqualTo(Files.isDirectory(Path.of("/proc/self/fd")) ? 2 : 0);

        switch (whatEnds) {
            case "socket" -> client.getSession().getIoSession().close(true);
            case "channel" -> client.close();
            default -> server.close();
        }

        await().until(() -> rig.spoolCount() == 0);
        server.close();
        assertThat(rig.reception.files()).isEmpty();
        assertThat(rig.storedChunks()).isZero();
    }

    @Test
    void aClientMayCheckAndTouchWhatItJustSentButNotWithdrawIt() throws Exception {
        rig.start();
        SftpClient client = rig.client();
        try (CloseableHandle upload = create(client, "inbox/a.filepart")) {
            client.write(upload, 0, Rig.bytes(7));
            assertThat(client.stat("inbox/a.filepart").getSize()).isEqualTo(7);
        }
        client.rename("inbox/a.filepart", "inbox/a.pgp");
        client.setStat("inbox/a.pgp", new Attributes().perms(0644).accessTime(1).modifyTime(FileTime.fromMillis(0)));
        client.open("inbox/a.pgp", OpenMode.Write).close();
        client.rename("inbox/a.pgp", "inbox/b.pgp");

        assertThat(client.stat("/inbox/b.pgp").getSize()).isEqualTo(7);
        assertThatThrownBy(() -> client.remove("inbox/b.pgp")).hasMessageContaining("has received");
        assertThatThrownBy(() -> client.rename("inbox/b.pgp", "inbox/b.tmp")).hasMessageContaining("has received");
        assertThatThrownBy(() -> client.open("inbox/b.pgp", OpenMode.Write, OpenMode.Append))
                .hasMessageContaining("has received");
        assertThat(rig.reception.names()).containsExactly("ACME a.pgp");
    }

    @Test
    void namesAreKeptAsTheyAreOrRefused() throws Exception {
        rig.start();
        SftpClient client = rig.client();
        String odd = "Löhne '; DROP TABLE x; %s 給与.pgp";
        create(client, "inbox/" + odd + ".part").close();
        client.rename("inbox/" + odd + ".part", "inbox/" + odd);
        for (String name : List.of("ö".repeat(101), "a\nb", "a\u001b[2J", "..\\a", "sub/a")) {
            assertThatThrownBy(() -> create(client, "inbox/" + name)).as(name).isInstanceOf(IOException.class);
        }
        assertThat(rig.reception.names()).containsExactly("ACME " + odd);
    }

    @Test
    void handlesAndSpooledBytesAreLimitedAcrossSessionsAndGivenBack() throws Exception {
        rig.start("maxOpenHandles", "2", "maxUnfinishedBytes", "100");
        SftpClient one = rig.client();
        SftpClient other = rig.client();
        CloseableHandle first = create(one, "inbox/a");
        CloseableHandle second = create(other, "inbox/b");
        assertThatThrownBy(() -> other.openDir("outbox")).hasMessageContaining("At most 2");
        one.write(first, 0, Rig.bytes(60));
        assertThatThrownBy(() -> other.write(second, 0, Rig.bytes(60))).hasMessageContaining("100 bytes in all");

        first.close();
        try (CloseableHandle third = create(other, "inbox/c")) {
            other.write(third, 0, Rig.bytes(100));
        }
        assertThat(rig.reception.names()).containsExactly("ACME a", "ACME c");
    }

    static CloseableHandle create(SftpClient client, String path) throws IOException {
        return client.open(path, OpenMode.Write, OpenMode.Create, OpenMode.Truncate);
    }
}
