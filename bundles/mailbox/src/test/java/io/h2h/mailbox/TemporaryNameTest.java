package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.mailbox.RecordingReception.Fault;
import io.h2h.mailbox.RecordingReception.Received;
import java.nio.file.Files;
import java.util.Arrays;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemporaryNameTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(strings = {"rename", "rename -l"})
    void anUploadWaitsUntilItIsRenamedEvenOnAnotherNode(String rename) throws Exception {
        MailboxServer first = rig.start();
        byte[] bytes = rig.localFile("pay", 600_000);
        rig.sftp("put pay inbox/pay.pgp.part").succeeded();
        first.close();
        rig.start();
        assertThat(rig.sftp("ls -l inbox").succeeded()).containsPattern("600000 .* pay.pgp.part");
        assertThat(rig.reception.files()).isEmpty();

        rig.sftp(rename + " inbox/pay.pgp.part inbox/pay.pgp").succeeded();

        assertThat(rig.reception.names()).containsExactly("ACME pay.pgp");
        assertThat(rig.reception.files().get(0).bytes()).isEqualTo(bytes);
        assertThat(rig.storedChunks()).isZero();
    }

    @Test
    void itCanBeOverwrittenResumedAndRemoved() throws Exception {
        rig.start();
        rig.localFile("old", 900_000);
        byte[] whole = rig.localFile("whole", 700_000);
        Files.write(rig.directory.resolve("half"), Arrays.copyOf(whole, 300_001));
        rig.sftp("put old inbox/a.tmp", "put half inbox/a.tmp", "put old inbox/b.tmp")
                .succeeded();
        rig.sftp("reput whole inbox/a.tmp", "rm inbox/b.tmp", "rename inbox/a.tmp inbox/a")
                .succeeded();

        assertThat(rig.reception.files()).extracting(Received::bytes).containsExactly(whole);
        assertThat(rig.storedChunks()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"BEFORE_COMMIT", "AFTER_COMMIT"})
    void aRenameThatFailsHalfwayNeitherLosesNorDoubles(Fault fault) throws Exception {
        rig.start();
        byte[] bytes = rig.localFile("pay", 100);
        rig.reception.fault = fault;
        rig.sftp("put pay inbox/a.part", "rename inbox/a.part inbox/a").failed();
        rig.reception.fault = Fault.NONE;

        SftpClient client = rig.client();
        client.open("inbox/a.part", OpenMode.Write, OpenMode.Append).close();
        client.rename("inbox/a.part", "inbox/b.part");
        client.rename("inbox/b.part", "inbox/a");

        assertThat(rig.reception.files()).extracting(Received::bytes).containsExactly(bytes);
    }

    @Test
    void otherBytesUnderTheSameNameAreAnotherFile() throws Exception {
        rig.start();
        byte[] first = rig.localFile("first", 100);
        byte[] second = rig.localFile("second", 101);
        rig.reception.fault = Fault.AFTER_COMMIT;
        rig.sftp("put first inbox/a.part", "rename inbox/a.part inbox/a").failed();
        rig.reception.fault = Fault.NONE;
        rig.sftp("put second inbox/a.part", "rename inbox/a.part inbox/a").succeeded();

        assertThat(rig.reception.files()).extracting(Received::bytes).containsExactly(first, second);
    }

    @Test
    void anOlderFileCannotBeRenamedInPlaceOfAnUploadThatBrokeOff() throws Exception {
        rig.start();
        rig.localFile("old", 100);
        rig.sftp("put old inbox/a.part").succeeded();
        SftpClient client = rig.client();
        UploadTest.create(client, "inbox/a.part");
        assertThatThrownBy(() -> client.rename("inbox/a.part", "inbox/a")).hasMessageContaining("still being written");
        client.getSession().close(true);

        rig.sftp("rename inbox/a.part inbox/a").failed();
        assertThat(rig.reception.files()).isEmpty();
    }

    @Test
    void onlyThePosixRenameReplacesAnotherTemporaryFile() throws Exception {
        rig.start();
        byte[] kept = rig.localFile("a", 1);
        rig.localFile("b", 2);
        rig.sftp("put a inbox/a.tmp", "put b inbox/b.tmp").succeeded();
        rig.sftp("rename -l inbox/a.tmp inbox/b.tmp").failed();
        rig.sftp("rename inbox/a.tmp inbox/b.tmp", "get inbox/b.tmp back").succeeded();

        assertThat(rig.directory.resolve("back")).hasBinaryContent(kept);
        assertThat(rig.storedChunks()).isOne();
    }

    @Test
    void theirNumberAndBytesAreLimited() throws Exception {
        rig.start("maxUnfinishedFiles", "2", "maxUnfinishedBytes", "100");
        rig.localFile("big", 60);
        rig.localFile("small", 1);
        rig.sftp("put big inbox/a.tmp", "put big inbox/a.tmp").succeeded();
        rig.sftp("put big inbox/b.tmp").failed();
        rig.sftp("put small inbox/b.tmp", "put big inbox/final").succeeded();
        rig.sftp("put small inbox/c.tmp").failed();
        assertThat(rig.storedChunks()).isEqualTo(2);
    }

    @Test
    void staleOnesExpireAndReportsDoNot() throws Exception {
        MailboxServer first = rig.start();
        rig.localFile("pay", 1);
        rig.sftp("put pay inbox/stale.tmp", "put pay inbox/fresh.tmp").succeeded();
        rig.deliver(rig.acme, "report", Rig.bytes(1));
        first.close();
        rig.store.update("UPDATE mailbox_file SET stored_at = now()"
                + " - CASE name WHEN 'fresh.tmp' THEN interval '6 days' ELSE interval '8 days' END");

        rig.start();

        await().until(() -> rig.storedChunks() == 2);
        assertThat(rig.sftp("ls inbox", "ls outbox").succeeded())
                .contains("fresh.tmp", "report")
                .doesNotContain("stale");
    }
}
