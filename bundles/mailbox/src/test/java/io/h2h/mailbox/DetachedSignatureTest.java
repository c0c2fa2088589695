package io.h2h.mailbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.h2h.mailbox.RecordingReception.Fault;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DetachedSignatureTest {
    private static final String JOINED = "H2H-SIGNATURE 000003\nsigfile";

    @RegisterExtension
    final Rig rig = new Rig();

    private MailboxServer start(String... settings) throws Exception {
        rig.channels.set(Rig.channel(
                "ACME",
                Map.of(
                        "user",
                        "acme",
                        "authorizedKeys",
                        rig.keys.publicKey(Rig.ACME_KEY),
                        "detachedSignatures",
                        "true")));
        Files.writeString(rig.directory.resolve("file"), "file");
        Files.writeString(rig.directory.resolve("sig"), "sig");
        return rig.start(settings);
    }

    private List<String> received() {
        return rig.reception.files().stream()
                .map(file -> file.name() + " " + new String(file.bytes(), UTF_8))
                .toList();
    }

    @Test
    void theHalvesMeetInEitherOrderAndOnAnyNode() throws Exception {
        MailboxServer first = start();
        rig.sftp("put file inbox/a.xml.pgp", "put sig inbox/b.part", "rename inbox/b.part inbox/b.xml.asc")
                .succeeded();
        assertThat(received()).isEmpty();
        first.close();
        rig.start();

        rig.sftp("put sig inbox/a.xml.pgp.sig", "put file inbox/b.xml.pgp").succeeded();

        assertThat(received()).containsExactly("a.xml.pgp " + JOINED, "b.xml.pgp " + JOINED);
        assertThat(rig.storedChunks()).isZero();
    }

    @Test
    void whatStaysAloneOrFailedIsHandedInLaterAndOnce() throws Exception {
        MailboxServer first = start();
        rig.reception.fault = Fault.AFTER_COMMIT;
        rig.sftp("put file inbox/a.pgp", "put sig inbox/a.sig", "put file inbox/b.pgp", "put sig inbox/c.sig")
                .succeeded();
        first.close();
        rig.reception.fault = Fault.NONE;

        rig.store.update("UPDATE mailbox_pair SET due_at = now()");
        rig.start();

        await().atMost(Rig.PATIENCE).until(() -> rig.storedChunks() == 0);
        assertThat(received()).containsExactlyInAnyOrder("a.pgp " + JOINED, "b.pgp file", "c.sig sig");
    }

    @Test
    void waitingUploadsAreLimitedButCanStillBeCompleted() throws Exception {
        start("maxUnfinishedFiles", "1");

        rig.sftp("put file inbox/a.pgp", "put file inbox/b.pgp").failed();
        rig.sftp("put sig inbox/a.sig").succeeded();

        assertThat(received()).containsExactly("a.pgp " + JOINED);
    }
}
