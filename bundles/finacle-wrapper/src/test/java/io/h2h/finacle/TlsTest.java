package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.posting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.PostingOutcome.NotSent;
import io.h2h.api.banking.PostingOutcome.Posted;
import io.h2h.sandbox.simulator.Simulator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import org.apache.hc.core5.ssl.SSLContexts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One self-signed certificate, for 127.0.0.1, serves as authority, server and client. */
class TlsTest {
    private static final String PASSWORD = "changeit";

    @TempDir
    static Path dir;

    private static Simulator open;
    private static Simulator mutual;
    private static Path store;
    private static String secret;
    private static String caFile;

    @BeforeAll
    static void start() throws Exception {
        store = dir.resolve("core.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "core",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=core",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        String pem = "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder()
                        .encodeToString(keys.getCertificate("core").getEncoded())
                + "\n-----END CERTIFICATE-----\n";
        caFile = "caFile=" + Files.writeString(dir.resolve("ca.pem"), pem);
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
        assertThatThrownBy(() ->
                        postTwice(open.port(), "keyStore=" + store, "keyStorePassword=file:" + dir.resolve("ca.pem")))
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
