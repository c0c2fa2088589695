package io.h2h.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.store.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** With OpenSSL's certificates and curl as the client. */
class TlsTest {
    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @TempDir
    Path folder;

    @Test
    void aCertificateOpensOnlyTheOneChannelThatListsIt() throws Exception {
        certificate("bank");
        String acmes = certificate("acme");
        certificate("stranger");
        Path password = Files.writeString(folder.resolve("password"), "changeit\n");
        run("openssl pkcs12 -export -in bank.pem -out bank.p12 -passout file:password");
        try (Rig rig = new Rig(
                store,
                Map.of("keyStore", "file:" + folder.resolve("bank.p12"), "keyStorePassword", "file:" + password))) {
            String curl = "curl -sS --noproxy '*' --cacert bank.pem https://127.0.0.1:" + rig.port + "/echo ";
            String token = " -H 'Authorization: Bearer " + rig.acme + "'";
            assertThat(run(curl + token)).startsWith("ACME ");

            rig.partners.put("ACME", true, Map.of("clientCertificates", acmes));
            assertThat(run(curl + "--cert acme.pem")).startsWith("ACME ");
            assertRefused(curl, curl + token, curl + "--cert stranger.pem");

            rig.partners.put("RIVAL", true, Map.of("clientCertificates", acmes));
            assertRefused(curl + "--cert acme.pem");

            rig.partners.put("RIVAL", true, Map.of());
            rig.partners.put("ACME", true, Map.of("clientCertificates", acmes, "authentication", "both"));
            assertThat(run(curl + "--cert acme.pem" + token)).startsWith("ACME ");
            assertRefused(curl + "--cert acme.pem", curl + token, curl + "--cert stranger.pem" + token);
        }
    }

    private void assertRefused(String... commands) throws Exception {
        for (String command : commands) {
            assertThat(run(command)).as(command).contains("\"status\":401");
        }
    }

    /** Returns the fingerprint as OpenSSL prints it. */
    private String certificate(String name) throws Exception {
        run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=" + name
                + " -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert && cat key cert > " + name + ".pem");
        return run("openssl x509 -noout -fingerprint -sha256 -in cert");
    }

    private String run(String command) throws Exception {
        Process process = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
