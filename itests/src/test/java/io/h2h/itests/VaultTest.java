package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.brokers.VaultStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.Rule;
import org.junit.Test;

/** Against the stand-in for Vault. */
public class VaultTest {
    private static final String RESTART = "FinacleRegistration starts again";

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aFileWaitsForVaultAndAComponentGetsItsSecretLateAndAgainWhenItIsRotated() throws IOException {
        AtomicReference<String> keyFile = new AtomicReference<>();
        gateway.reconfigure(document -> {
            keyFile.set(document.at("/bank/pgpKeys/0/key").asText().substring("file:".length()));
            document.withObject("/bank/pgpKeys/0").put("key", "vault:secret/bank#key");
        });
        Path secretId = Files.writeString(gateway.newFile("secret-id"), VaultStandIn.SECRET_ID);
        try (VaultStandIn vault = new VaultStandIn(Clock.systemUTC(), null)) {
            vault.put("secret/data/bank", Map.of("key", Files.readString(Path.of(keyFile.get()))));
            vault.put("secret/data/core", Map.of("password", "first-of-two"));
            vault.setSealed(true);
            gateway.console()
                    .output("config:property-set", "-p", "io.h2h.finacle", "password", "vault:secret/core#password");
            patiently().until(() -> gateway.log().contains("vault:secret/core#password waits for"));
            gateway.script(("config:edit io.h2h.vault; config:property-set url %s; config:property-set roleId %s;"
                            + " config:property-set secretId file:%s; config:property-set cacheFor 1s; config:update")
                    .formatted(vault.url(), VaultStandIn.ROLE_ID, secretId));

            Upload upload = gateway.upload(pain001(ownBank()));
            upload.awaitObstacle("SEC_009");
            patiently().until(() -> gateway.log().contains("waits (BLOCKED): SEC_009"));
            vault.setSealed(false);
            assertThat(upload.answer().verdict()).isEqualTo("ACSC");
            assertThat(gateway.log()).containsOnlyOnce(RESTART);

            vault.put("secret/data/core", Map.of("password", "second-of-two"));
            patiently()
                    .until(() -> gateway.log().indexOf(RESTART) < gateway.log().lastIndexOf(RESTART));
            assertThat(gateway.send(pain001(ownBank())).verdict()).isEqualTo("ACSC");
            assertThat(gateway.log()).doesNotContain("-of-two", "hvs.", VaultStandIn.SECRET_ID, "PRIVATE KEY");
        } finally {
            gateway.script("config:property-delete -p io.h2h.finacle password; config:delete io.h2h.vault");
        }
    }
}
