package io.h2h.mailbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.report.ReportFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.sshd.client.channel.ChannelSubsystem;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.CloseableHandle;
import org.apache.sshd.sftp.common.SftpConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OutboxTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aReportDeliveredTwiceWithNoServerIsThereOnceToFetchAndDelete() throws Exception {
        byte[] report = Rig.bytes(3_000_000);
        rig.deliver(rig.acme, "pay.1.final.xml.pgp", report);
        rig.deliver(rig.acme, "pay.1.final.xml.pgp", report);
        rig.start();

        rig.sftp("get -p outbox/*.final.xml.pgp", "rm outbox/pay.1.final.xml.pgp")
                .succeeded();

        assertThat(Files.readAllBytes(rig.directory.resolve("pay.1.final.xml.pgp")))
                .isEqualTo(report);
        assertThat(rig.storedChunks()).isZero();
    }

    @Test
    void aReportThatFailsHalfwayOrHasNoUsableNameIsNotStored() {
        ReportFile broken = new ReportFile("report", out -> {
            out.write(Rig.bytes(600_000));
            throw new IOException("no key");
        });
        assertThatThrownBy(() -> rig.outbox.deliver(rig.acme, broken)).hasMessage("no key");
        for (String name : List.of("", "..", "../inbox/a", "a/b")) {
            assertThatThrownBy(() -> rig.deliver(rig.acme, name, Rig.bytes(1))).isInstanceOf(IOException.class);
        }
        assertThat(rig.storedChunks()).isZero();
    }

    @Test
    void aReportIsReadAtAnyOffset() throws Exception {
        byte[] report = Rig.bytes(600_000);
        rig.deliver(rig.acme, "report", report);
        rig.start();
        SftpClient client = rig.client();
        try (CloseableHandle file = client.open("outbox/report")) {
            byte[] part = new byte[1000];
            for (int offset : new int[] {599_500, 262_000, 0}) {
                int count = client.read(file, offset, part);
                assertThat(Arrays.copyOf(part, count))
                        .isEqualTo(Arrays.copyOfRange(report, offset, Math.min(offset + 1000, report.length)));
            }
            assertThat(client.read(file, 600_000, part)).isEqualTo(-1);
            assertThatThrownBy(() -> client.write(file, 0, part)).isInstanceOf(IOException.class);
        }
    }

    @Test
    void aDownloadThatStallsAndBreaksGivesItsHandleBack() throws Exception {
        rig.deliver(rig.acme, "report", Rig.bytes(250_000));
        rig.start("maxOpenHandles", "1");
        ClientSession connection = rig.connect();
        ChannelSubsystem channel = connection.createSubsystemChannel("sftp");
        channel.open().verify(Rig.PATIENCE);
        byte[] path = "outbox/report".getBytes(UTF_8);
        ByteBuffer requests = ByteBuffer.allocate(2000);
        requests.putInt(17 + path.length).put((byte) SftpConstants.SSH_FXP_OPEN).putInt(0);
        requests.putInt(path.length)
                .put(path)
                .putInt(SftpConstants.SSH_FXF_READ)
                .putInt(0);
        for (int id = 1; id <= 50; id++) {
            requests.putInt(25).put((byte) SftpConstants.SSH_FXP_READ).putInt(id);
            requests.putInt(4).putInt(1).putLong(0).putInt(250_000);
        }
        channel.getInvertedIn().write(requests.array(), 0, requests.position());
        channel.getInvertedIn().flush();
        await().until(() -> channel.getLocalWindow().getSize() == 0);
        rig.sftp("get outbox/report").failed();

        connection.getIoSession().close(true);

        await().untilAsserted(() -> rig.sftp("get outbox/report").succeeded());
    }

    @Test
    void thousandsOfReportsAreListedEachOnce() throws Exception {
        rig.store.update("INSERT INTO mailbox_file SELECT 'ACME', 'upload', 'OUTBOX',"
                + " 'report-' || n, nextval('content_id'), 0 FROM generate_series(1, 2500) n");
        rig.start();

        assertThat(rig.sftp("cd outbox", "ls -1")
                        .succeeded()
                        .lines()
                        .filter(line -> line.startsWith("report-"))
                        .sorted())
                .isEqualTo(IntStream.rangeClosed(1, 2500)
                        .mapToObj(n -> "report-" + n)
                        .sorted()
                        .toList());
    }
}
