package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.Payments.withReference;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.TestBundle;
import io.h2h.itests.fixture.VendorMaven;
import io.h2h.itests.plugin.IdleStep;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import org.junit.Rule;
import org.junit.Test;

public class ArchetypeTest {
    private static final YAMLMapper YAML = new YAMLMapper();
    private static final String PLUGIN = "acme-references";
    private static final String RELEASE = PLUGIN + "-1.0.0";
    private static final String PROFILE = """
            steps:
              intake: [PGP_DECRYPT, FILE_VALIDATE, TRANSFORM_INBOUND, {%s: {prefix: PO-}}, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]
            """.formatted(IdleStep.CODE);

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aGeneratedPluginsKarDroppedIntoDeployActsForItsPartnerOnly() throws Exception {
        Path kar = generateAndBuild();
        Path deployed = gateway.karaf().deployFolder().resolve(RELEASE + ".kar");
        Map<String, String> imports = Map.of("Import-Package", "org.osgi.framework,org.apache.camel");

        try (TestBundle general = TestBundle.install(gateway, IdleStep.class, imports)) {
            Files.copy(kar, deployed);
            patiently().until(() -> activeOffers().size() == 2);
            assertThat(activeOffers()).containsExactlyInAnyOrder("ACME " + PLUGIN, " " + general.symbolicName());
            gateway.useProfile(PROFILE);

            Answer acme = gateway.send(pain001(withReference(ownBank(), "PO-1"), withReference(ownBank(), "LUNCH")));
            PaymentOrder lunch = withReference(ownBank(), "LUNCH");
            String rivalsFile = sendAsRival(lunch.withDebit(Payments.RIVALS_ACCOUNT, lunch.valueDate()));

            assertThat(acme.statuses()).containsExactly("ACSC", "RJCT CH16");
            assertThat(acme.payments().get(1).explanation()).contains("'LUNCH' must start with 'PO-'");
            assertThat(trace(acme.fileId())).contains(PLUGIN + "/1.0.0").doesNotContain(general.symbolicName());
            assertThat(gateway.core().ledger())
                    .filteredOn(posting -> posting.paymentId().startsWith(rivalsFile + "-"))
                    .extracting(LedgerEntry::amount)
                    .containsExactly(lunch.amount());
            assertThat(trace(rivalsFile)).contains(general.symbolicName()).doesNotContain(PLUGIN);
        } finally {
            Files.deleteIfExists(deployed);
        }

        patiently().until(this::activeOffers, List::isEmpty);
    }

    private Path generateAndBuild() throws Exception {
        VendorMaven maven = new VendorMaven(gateway.newFile("vendor"));
        Path project = maven.generate(PLUGIN, "ACME", IdleStep.CODE);

        assertThat(maven.build(project)).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
        assertThat(project.resolve("pom.xml")).content().doesNotContain("<parent>");
        assertThat(project.resolve("README.md")).content().contains(RELEASE + ".kar", IdleStep.CODE);
        try (JarFile bundle =
                new JarFile(project.resolve("target/" + RELEASE + ".jar").toFile())) {
            assertThat(bundle.getManifest().getMainAttributes().getValue("Import-Package"))
                    .containsPattern("io\\.h2h\\.api;version=\"\\[\\d+\\.\\d+,\\d+\\)\"")
                    .containsPattern("io\\.h2h\\.api\\.step;version=\"\\[\\d+\\.\\d+,\\d+\\)\"");
        }
        return project.resolve("target/" + RELEASE + ".kar");
    }

    /** Returns the file's id, once its final report is there. */
    private String sendAsRival(PaymentOrder payment) throws IOException {
        Path inbox = Files.createDirectory(gateway.newFile("inbox"));
        Path outbox = Files.createDirectory(gateway.newFile("outbox"));
        giveRivalTheSameProfile(inbox, outbox);
        Path sealed = gateway.seal(pain001(payment), gateway.keys().signedByRival());
        Files.move(sealed, inbox.resolve("lunch.xml.pgp"));
        patiently()
                .until(() -> Folders.list(outbox).stream()
                        .anyMatch(report -> report.toString().endsWith(".final.xml.pgp")));
        return gateway.console()
                .json("h2h:files", "--partner", "RIVAL")
                .at("/0/id")
                .asText();
    }

    private void giveRivalTheSameProfile(Path inbox, Path outbox) throws IOException {
        JsonNode document = YAML.readTree(gateway.console().output("h2h:config-export", "RIVAL"));
        ObjectNode rival = document.withObject("/partners/0");
        rival.putArray("profiles").add(YAML.readTree(PROFILE));
        rival.putArray("channels")
                .addObject()
                .put("type", "directory")
                .put("inbox", inbox.toString())
                .put("outbox", outbox.toString())
                .put("pollInterval", "200ms")
                .put("stableFor", "500ms");
        gateway.applyYaml(YAML.writeValueAsString(document));
    }

    /** The partner and the bundle of each. */
    private List<String> activeOffers() throws IOException {
        return gateway.console()
                .json("h2h:steps")
                .valueStream()
                .filter(step -> step.path("code").asText().equals(IdleStep.CODE)
                        && step.path("state").asText().equals("active"))
                .map(step -> step.path("partner").asText() + " "
                        + step.path("bundle").asText())
                .toList();
    }

    private String trace(String fileId) throws IOException {
        return gateway.console().json("h2h:trace", fileId).path("events").toString();
    }
}
