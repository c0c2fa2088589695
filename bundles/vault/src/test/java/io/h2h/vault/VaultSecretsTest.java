package io.h2h.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.host.config.SecretStore;
import io.h2h.host.config.Secrets;
import io.h2h.host.config.VaultReference;
import io.h2h.sandbox.brokers.ServerCertificate;
import io.h2h.sandbox.brokers.VaultStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VaultSecretsTest {
    private static final String REFERENCE = "vault:secret/h2h/bank#password";
    private static final String PATH = "secret/data/h2h/bank";
    private static final String LOGIN = "auth/approle/login";

    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
    private final Map<String, Object> properties = new HashMap<>();

    @TempDir
    Path folder;

    private VaultStandIn vault;
    private VaultSession session;
    private VaultSecrets secrets;

    @BeforeEach
    void start() throws IOException {
        vault = new VaultStandIn(now::get, null);
        vault.put(PATH, Map.of("password", "first", "user", "h2h", "pin", 42));
        properties.putAll(Map.of("url", vault.url() + "/", "roleId", VaultStandIn.ROLE_ID, "service.pid", "x"));
        properties.put("secretId", file(VaultStandIn.SECRET_ID + "\r\n"));
        connect();
    }

    @AfterEach
    void stop() {
        vault.close();
    }

    @Test
    void vaultIsAskedOncePerSecretUntilTheCacheEndsAndThenARotationShows() {
        assertThat(read(REFERENCE)).isEqualTo("first");
        vault.put(PATH, Map.of("password", "zweites ü"));
        assertThat(read("vault:secret/h2h/bank#user")).isEqualTo("h2h");
        assertThat(vault.requests()).containsExactly(LOGIN, PATH);

        pass(Duration.ofSeconds(30));
        assertThat(read(REFERENCE)).isEqualTo("zweites ü");
    }

    @Test
    void aTokenIsRenewedAndReplacedBeforeItsGreatestAge() throws VaultFailure {
        for (int minutes = 0; minutes < 6 * 60; minutes += 10) {
            session.keepAlive();
            assertThat(read(REFERENCE)).isEqualTo("first");
            pass(Duration.ofMinutes(10));
        }
        assertThat(vault.requests()).contains("auth/token/renew-self").doesNotContain("auth/token/lookup-self");
        assertThat(vault.requests()).filteredOn(LOGIN::equals).hasSize(2);
    }

    @Test
    void aRevokedTokenLeadsToALoginButAForbiddenPathDoesNot() {
        assertUnreadable("vault:secret/forbidden#x", "no policy allows");
        assertThat(vault.requests()).containsOnlyOnce(LOGIN);
        vault.revokeTokens();
        assertThat(read(REFERENCE)).isEqualTo("first");
    }

    @Test
    void aGivenTokenIsRenewedAndANewOneInItsFileIsUsed() throws Exception {
        properties.keySet().removeIf(key -> key.endsWith("Id"));
        properties.put("token", file(vault.issueToken()));
        connect();
        for (int i = 0; i < 4; i++) {
            session.keepAlive();
            pass(Duration.ofMinutes(40));
        }
        assertThat(read(REFERENCE)).isEqualTo("first");

        pass(VaultStandIn.TOKEN_MAX_TTL);
        assertUnreadable(REFERENCE, "the token has ended");
        file("hvs.one\nhvs.two");
        pass(VaultSecrets.FAILURE_KEPT);
        assertUnreadable(REFERENCE, "one line");
        file(vault.issueToken());
        pass(VaultSecrets.FAILURE_KEPT);
        assertThat(read(REFERENCE)).isEqualTo("first");
    }

    @Test
    void whileVaultIsSealedOrGoneTheFailureIsOneToWaitOut() {
        vault.setSealed(true);
        assertOutage(REFERENCE, "sealed");
        assertOutage(REFERENCE, "sealed");
        assertThat(vault.requests()).hasSize(1);

        vault.setSealed(false);
        pass(VaultSecrets.FAILURE_KEPT);
        assertThat(read(REFERENCE)).isEqualTo("first");

        vault.close();
        assertThat(read(REFERENCE)).isEqualTo("first");
        pass(Duration.ofSeconds(30));
        assertOutage(REFERENCE, "cannot be reached");
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        read(REFERENCE);
        try (VaultStandIn other = new VaultStandIn(now::get, null)) {
            vault.redirectTo(other);
            assertUnreadable("vault:secret/other#x", "redirect");
            connect();
            assertUnreadable(REFERENCE, "307");
            assertThat(other.requests()).isEmpty();
        }
    }

    @Test
    void aNamespaceALongMountAndAnAuthorityOfTheBanksOwnAreUsed() throws Exception {
        ServerCertificate certificate = ServerCertificate.createIn(folder);
        try (VaultStandIn secure = new VaultStandIn(now::get, certificate.serverContext())) {
            secure.moveTo("bank/payments");
            secure.put("teams/kv/data/h2h", Map.of("key", "found"));
            properties.putAll(Map.of("url", secure.url(), "namespace", "bank/payments/", "mounts", "teams, teams/kv/"));
            connect();
            assertOutage("vault:teams/kv/h2h#key", "SSLHandshakeException");

            properties.put("caFile", certificate.certificate().toString());
            connect();
            assertThat(read("vault:teams/kv/h2h#key")).isEqualTo("found");
        }
    }

    @Test
    void whatIsWrongWithAReferenceIsNamed() {
        assertUnreadable("vault:secret/data/h2h/bank#password", "leaves out 'data/'");
        assertUnreadable("vault:secret/h2h/bank#pasword", "no such field");
        assertUnreadable("vault:secret/h2h/bank#pin", "not a text");
    }

    @Test
    void aSecretAskedForBeforeTheStoreArrivesIsRememberedAsMissed() {
        assertThatThrownBy(() -> Secrets.text(REFERENCE)).hasMessageContainingAll("SEC_009", "h2h-vault");
        Secrets.attach(secrets);
        try {
            assertThat(Secrets.text(REFERENCE)).isEqualTo("first");
        } finally {
            Secrets.detach(secrets);
        }
        VaultReference reference = VaultReference.parse(REFERENCE).orElseThrow();
        assertThat(Secrets.takeMiss(reference)).isTrue();
        assertThat(Secrets.takeMiss(reference)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret#a", "secret/a", "secret/../sys#a", "/secret/a#b", "secret/a?b#c", "secret/a b#c"})
    void aMalformedReferenceIsRefused(String text) {
        assertThat(VaultReference.parse("vault:" + text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "url,http://vault.invalid:8200",
        "url,https://me:hunter2@vault.invalid",
        "url,vault.invalid:8200",
        "secretId,hunter2",
        "secretId,vault:secret/a#b",
        "token,env:TOKEN",
        "caFile,/ca.pem",
        "cacheFor,2h",
        "cachefor,1s"
    })
    void aBadSettingIsNamedWithoutItsValue(String key, String value) {
        properties.put(key, value);
        assertThatThrownBy(this::connect)
                .isInstanceOf(InvalidSetting.class)
                .hasMessageStartingWith("'" + key + "'")
                .hasMessageNotContaining("hunter2");
    }

    private void connect() {
        VaultSettings settings = VaultSettings.of(properties);
        session = new VaultSession(new VaultApi(settings), settings.login(), now::get);
        secrets = new VaultSecrets(settings, session, now::get);
    }

    private String read(String reference) {
        return secrets.read(VaultReference.parse(reference).orElseThrow());
    }

    private void assertUnreadable(String reference, String cause) {
        assertFailure(reference, cause).hasNoCause();
    }

    private void assertOutage(String reference, String cause) {
        assertFailure(reference, cause)
                .cause()
                .isInstanceOf(SecretStore.Outage.class)
                .hasNoCause();
    }

    private AbstractThrowableAssert<?, ?> assertFailure(String reference, String cause) {
        return assertThatThrownBy(() -> read(reference))
                .isInstanceOf(GatewayException.class)
                .hasMessageContainingAll("SEC_009", reference, cause)
                .hasMessageNotContainingAny("hvs.", VaultStandIn.SECRET_ID, "first");
    }

    private void pass(Duration time) {
        now.set(now.get().plus(time));
    }

    private String file(String text) throws IOException {
        return "file:" + Files.writeString(folder.resolve("credential"), text);
    }
}
