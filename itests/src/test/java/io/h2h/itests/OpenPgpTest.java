package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.Keyring;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class OpenPgpTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private Keyring keyring;
    private String successor;
    private String bank;
    private String usual;

    @Before
    public void importASecondKey() throws IOException {
        usual = gateway.console().output("h2h:config-export");
        keyring = new Keyring();
        successor = keyring.generate("Successor", Keyring.KeyType.CURVE25519);
        Path exported = gateway.newFile("successor.asc");
        keyring.exportPublic(successor, exported);
        gateway.console().output("h2h:key-import", "--partner", "ACME", exported.toString());
        String reference =
                new YAMLMapper().readTree(usual).at("/bank/pgpKeys/0/key").asText();
        bank = keyring.importKey(Path.of(reference.substring("file:".length())));
    }

    @After
    public void restore() throws IOException {
        keyring.close();
        gateway.applyYaml(usual);
    }

    private Upload upload() throws IOException {
        return gateway.upload(
                pain001(ownBank()), gateway.mailbox(), (plain, target) -> keyring.seal(plain, target, successor, bank));
    }

    @Test
    public void aRetiredKeyServesTheFilesThatCameBeforeAndNoOther() throws IOException {
        Upload waiting;
        gateway.console().output("bundle:stop", "h2h-transform");
        try {
            waiting = upload();
            waiting.awaitObstacle("SYS_001");
            gateway.console().output("h2h:key-retire", successor);
        } finally {
            gateway.console().output("bundle:start", "h2h-transform");
        }

        assertThat(waiting.answer().verdict()).isEqualTo("ACSC");
        assertThat(upload().answer().verdict()).isEqualTo("RJCT DS0E");
        assertThat(gateway.console().output("h2h:keys", "--retired")).contains(successor, "RETIRED");
        gateway.console().output("h2h:reprocess", waiting.listing().path("id").asText());
        Gateway.patiently().until(() -> waiting.listing().path("state").asText().equals("DUPLICATE"));
    }

    @Test
    public void aFileWithItsSignatureBesideItIsPaid() throws IOException {
        JsonNode document = new YAMLMapper().readTree(gateway.console().output("h2h:config-export"));
        document.at("/partners/0/channels")
                .valueStream()
                .filter(channel -> channel.path("type").asText().equals("mailbox"))
                .forEach(channel -> ((ObjectNode) channel).put("detachedSignatures", true));
        gateway.applyYaml(new YAMLMapper().writeValueAsString(document));
        Path signature = gateway.newFile("signature");

        Upload upload = gateway.upload(pain001(ownBank()), gateway.mailbox(), (plain, target) -> {
            keyring.gpg("--recipient", bank, "--output", target.toString(), "--encrypt", plain.toString())
                    .output();
            keyring.gpg("--local-user", successor, "--output", signature.toString(), "--detach-sign", plain.toString())
                    .output();
        });
        gateway.mailbox().upload(signature, upload.name() + ".sig");

        assertThat(upload.answer().verdict()).isEqualTo("ACSC");
    }
}
