package io.h2h.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Settings;
import io.h2h.host.operator.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;

class NodeChecksTest {
    private static final Instant NOW = Instant.parse("2027-01-04T12:00:00Z");

    @TempDir
    Path folder;

    @Test
    void onePersonUnderTwoNamesIsNotTwoPeople() throws IOException {
        Files.writeString(
                folder.resolve("keys.properties"), "_g_\\:admins = group,admin\r\nalice = AAAA,_g_:admins\r\n");
        Files.writeString(folder.resolve("users.properties"), "Alice = {CRYPT}00{CRYPT}, approver\n");
        assertThat(Said.by(out -> UserChecks.check(out, folder, false)))
                .containsExactly("FAIL Who may propose: alice. Who may approve: Alice, alice.");
        assertThat(Said.by(out -> UserChecks.check(out, folder, true))).isEmpty();
    }

    @Test
    void theGatewaysLdapRealmExcusesTheRolesOnlyWhileItIsInUse() throws IOException {
        assertThat(withRealmsOf("org.apache.karaf.jaas.modules", "h2h-console-guard")
                        .hasOtherRealm())
                .isFalse();
        assertThat(withRealmsOf("org.apache.karaf.jaas.modules", "h2h-console-guard", "vendor")
                        .hasOtherRealm())
                .isTrue();

        assertThat(Said.by(out -> UserChecks.check(out, folder, false))).contains("FAIL Administrators: nobody.");
        Files.createFile(folder.resolve("ldap.properties"));
        assertThat(Said.by(out -> UserChecks.check(out, folder, false))).isEmpty();
    }

    @Test
    void weakPasswordsAreFoundAndNotRepeated() throws IOException {
        Files.writeString(folder.resolve("users.properties"), "karaf = karaf,admin\ncarol = s3cret,approver\n");

        assertThat(Said.by(out -> UserChecks.check(out, folder, false)))
                .containsExactly(
                        "FAIL User karaf has no password, or the name for one.",
                        "WARN etc/users.properties holds the passwords of carol in plain text.");
    }

    @Test
    void aSecretMustBeReadableButNotByAll() throws IOException {
        Path open = Files.writeString(folder.resolve("open"), "x");
        Path certificate = Files.writeString(folder.resolve("ca"), "x");
        for (Path path : List.of(open, certificate)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r--r--"));
        }
        SecretChecks secrets = new SecretChecks();
        secrets.collect(
                "ACME",
                "",
                Map.of("login", Map.of("keys", List.of("file:" + open)), "trustedCertificates", "file:" + certificate));
        assertThat(Said.by(secrets::check)).as("in a closed folder").isEmpty();

        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        secrets.collect("ACME", "password", "env:H2H_NOT_SET");

        assertThat(Said.by(secrets::check))
                .containsExactly(
                        "FAIL The secret env:H2H_NOT_SET is not set. It is named by ACME.",
                        "FAIL Every user of this machine can read " + open + ".");
    }

    @Test
    void aCertificateWarnsAMonthBeforeItFails() {
        assertThat(certificateEndingIn(31)).isEmpty();
        assertThat(certificateEndingIn(29)).singleElement().asString().startsWith("WARN");
        assertThat(certificateEndingIn(-1)).singleElement().asString().startsWith("FAIL");
    }

    @Test
    void channelsNeedTheirListeners() {
        Installation node = new Installation(
                Map.of(
                        Installation.HTTP,
                        new Settings(Map.of("operatorPaths", "shared", "keyStore", "env:H2H_NOT_SET"))),
                Map.of(),
                Map.of());

        assertThat(Said.by(out -> ListenerChecks.check(out, node, type -> true, NOW)))
                .containsExactly(
                        "FAIL Partners have HTTP channels, and this node has no port for them.",
                        "FAIL Partners can reach the metrics and the web console.",
                        "FAIL Partners have mailboxes, and this node has no SFTP server.",
                        "WARN The SSH console listens on 0.0.0.0.",
                        "FAIL The key store cannot be opened: "
                                + new GatewayException(ErrorCode.SEC_009, "The secret env:H2H_NOT_SET is not set.")
                                        .getMessage());
    }

    @Test
    void onlyAKeyWithNoSuccessorOfAnEnabledPartnerCounts() {
        List<Keys.Key> keys = List.of(
                key(null, "sign, encrypt", 5),
                key(null, "sign, encrypt", 400),
                key("ACME", "sign", 5),
                key("OLD", "sign", 5));

        assertThat(Said.by(out -> KeyChecks.check(out, keys, "ACME"::equals, NOW)))
                .containsExactly(
                        "WARN Partner ACME has no key to sign after 2027-01-09T12:00:00Z.",
                        "FAIL Partner ACME has no key to encrypt.");
    }

    @Test
    void aCheckThatBreaksIsAFailure() {
        assertThat(Said.by(out -> Installation.isLoopback(Settings.NONE.text("host"))))
                .singleElement()
                .asString()
                .startsWith("FAIL This could not be checked");
    }

    private static Karaf withRealmsOf(String... bundles) {
        ServiceReference<?>[] realms = Stream.of(bundles)
                .map(name -> answering(ServiceReference.class, answering(Bundle.class, name)))
                .toArray(ServiceReference<?>[]::new);
        return new Karaf(answering(BundleContext.class, realms), answering(ConfigurationAdmin.class, ""));
    }

    private static <T> T answering(Class<T> type, Object answer) {
        return Reflection.newProxy(type, (self, method, arguments) -> answer);
    }

    private static List<String> certificateEndingIn(int days) {
        return Said.by(out ->
                ListenerChecks.checkCertificate(out, "CN=x", Instant.EPOCH, NOW.plus(Duration.ofDays(days)), NOW));
    }

    private static Keys.Key key(@Nullable String partnerId, String use, int days) {
        return new Keys.Key(
                partnerId, "F", "F", "Ed25519", use, NOW.plus(Duration.ofDays(days)), Keys.State.ACTIVE, "");
    }
}
