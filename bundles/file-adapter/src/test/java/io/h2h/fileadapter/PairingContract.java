package io.h2h.fileadapter;

import static io.h2h.fileadapter.TestNode.namesIn;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.fileadapter.TestHost.Received;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How every type of polled channel takes detached signatures. */
abstract class PairingContract extends PolledFolders {
    private void takeDetachedSignatures() {
        Map<String, Object> settings = new HashMap<>(channel.settings().values());
        settings.put("detachedSignatures", "true");
        channel = TestNode.channel(channel.partnerId(), channel.type(), settings);
    }

    private static Received pair(String name, String signature, String file) {
        return new Received(name, "H2H-SIGNATURE 00000" + signature.length() + "\n" + signature + file);
    }

    @Test
    void aFileAndItsSignatureAreTakenTogetherInEitherOrder() throws IOException {
        takeDetachedSignatures();
        upload("a.xml.pgp", "<a>");
        upload("b.xml.sig", "<sb>");
        upload("c.asc", "<-----BEGIN PGP MESSAGE>");
        upload("c.asc.asc", "<s");
        pollAcross(Duration.ofMinutes(5));
        assertThat(host.received()).isEmpty();

        upload("a.xml.pgp.sig", "<sa>");
        upload("b.xml.gpg", "<b>");
        upload("c.asc.asc", "<sc>");
        poll();

        assertThat(host.received())
                .containsExactly(
                        pair("a.xml.pgp", "<sa>", "<a>"),
                        pair("b.xml.gpg", "<sb>", "<b>"),
                        pair("c.asc", "<sc>", "<-----BEGIN PGP MESSAGE>"));
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aHalfThatStaysAloneIsHandedInAfterItsWait() throws IOException {
        takeDetachedSignatures();
        upload("a.pgp", "<a>");
        upload("b.sig", "<sb>");
        pollAcross(Duration.ofMinutes(29));
        assertThat(host.received()).isEmpty();

        pollAcross(Duration.ofMinutes(1));

        assertThat(host.received()).containsExactly(new Received("a.pgp", "<a>"), new Received("b.sig", "<sb>"));
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void anotherNodeResumesAPairWhereverItWasLeft() throws IOException {
        takeDetachedSignatures();
        upload(new Claim("a".repeat(32), "a.pgp").fileName(), "<a>");
        upload("a.sig", "<sa>");
        Claim attached = new Claim("b".repeat(32), "b.pgp");
        upload(attached.fileName(), "<b>");
        upload(attached.signatureName(), "<sb>");

        poll();

        assertThat(host.received()).containsExactly(pair("a.pgp", "<sa>", "<a>"), pair("b.pgp", "<sb>", "<b>"));
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aStoredClaimThatIsResumedLeavesTheNextFileItsSignature() throws IOException {
        takeDetachedSignatures();
        Claim stored = new Claim("a".repeat(32), "a.pgp");
        upload(stored.fileName(), "<a>");
        upload(stored.signatureName(), "<sa>");
        poll();
        // As a crash just before the claim's removal leaves it.
        upload(stored.fileName(), "<a>");
        upload(stored.storedSignatureName(), "<sa>");
        upload("a.sig", "<next sa>");
        poll();
        assertThat(namesIn(inbox)).containsExactly("a.sig");

        upload("a.pgp", "<next a>");
        poll();

        assertThat(host.received())
                .extracting(Received::content)
                .hasSize(2)
                .last()
                .asString()
                .endsWith("<next sa><next a>");
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aStoredSignatureThatOutlivesItsClaimGoesWithNoAnswer() throws IOException {
        takeDetachedSignatures();
        upload(new Claim("a".repeat(32), "a.pgp").storedSignatureName(), "<sa>");

        pollAcross(GRACE);

        assertThat(host.received()).isEmpty();
        assertThat(inbox).isEmptyDirectory();
    }
}
