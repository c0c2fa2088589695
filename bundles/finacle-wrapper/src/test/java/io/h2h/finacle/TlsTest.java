package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.posting;
import static io.h2h.sandbox.brokers.ServerCertificate.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.PostingOutcome.NotSent;
import io.h2h.api.banking.PostingOutcome.Posted;
import io.h2h.sandbox.brokers.ServerCertificate;
import io.h2h.sandbox.simulator.Simulator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One self-signed certificate, for 127.0.0.1, serves as authority, server and client. */
class TlsTest {
    @TempDir
    static Path dir;

    private static Simulator open;
    private static Simulator mutual;
    private static Path store;
    private static String secret;
    private static String caFile;

    @BeforeAll
    static void start() throws Exception {
        ServerCertificate certificate = ServerCertificate.createIn(dir);
        store = certificate.keyStore();
        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        caFile = "caFile=" + certificate.certificate();
        secret = "file:" + Files.writeString(dir.resolve("password"), PASSWORD);
        SSLContext tls = SSLContexts.custom()
                .loadKeyMaterial(keys, PASSWORD.toCharArray())
                .loadTrustMaterial(keys, null)
                .build();
        open = Simulator.startTls(0, dir.resolve("open.ndjson"), tls, false);
        mutual = Simulator.startTls(0, dir.resolve("mutual.ndjson"), tls, true);
    }

    @AfterAll
    static void stop() throws IOException {
        open.close();
        mutual.close();
    }

    @Test
    void postsToACoreThatIsTrustedByPemOrByStore() {
        assertThat(postTwice(open.port(), caFile)).isInstanceOf(Posted.class);
        assertThat(postTwice(open.port(), "trustStore=" + store, "trustStorePassword=" + secret))
                .isInstanceOf(Posted.class);
    }

    @Test
    void sendsNothingToAnUnknownCore() {
        assertThat(((NotSent) postTwice(open.port())).cause()).contains("PKIX");
    }

    @Test
    void sendsNothingToACoreWithAnotherName() {
        assertThat(((NotSent) postTwice(0, caFile, "url=https://localhost:" + open.port() + "/FISERVLET/fihttp"))
                        .cause())
                .contains("matching localhost");
    }

    @Test
    void showsItsCertificateAndHasNoDoubtWhenItIsRefused() {
        assertThat(postTwice(mutual.port(), caFile, "keyStore=" + store, "keyStorePassword=" + secret))
                .isInstanceOf(Posted.class);
        assertThat(postTwice(mutual.port(), caFile)).isInstanceOf(NotSent.class);
    }

    @Test
    void aHandshakeThatHangsSendsNothing() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertThat(((NotSent) postTwice(silent.getLocalPort(), caFile, "connectTimeout=200ms")).cause())
                    .contains("200 ms");
        }
    }

    @Test
    void aWrongStorePasswordIsNamed() {
        assertThatThrownBy(() -> postTwice(
                        open.port(), "keyStore=" + store, "keyStorePassword=file:" + dir.resolve("trusted.pem")))
                .hasMessageStartingWith("'keyStore' cannot be used");
    }

    private static PostingOutcome postTwice(int port, String... settings) {
        try (Finacle finacle = Fixtures.finacle("https", port, settings)) {
            PostingOutcome first = finacle.postPayment(posting("7-1"));
            assertThat(finacle.postPayment(posting("7-2"))).hasSameClassAs(first);
            return first;
        }
    }
}
