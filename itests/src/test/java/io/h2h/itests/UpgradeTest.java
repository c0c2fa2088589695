package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Plugin;
import io.h2h.itests.fixture.Plugins;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.Rule;
import org.junit.Test;

public class UpgradeTest {
    @Rule(order = 1)
    public final Gateway gateway = SharedContainer.gateway();

    @Rule(order = 2)
    public final Plugins plugins = new Plugins(gateway);

    @Test
    public void anUnfitVersionIsRemovedWithItsCauseAndTheOldOneServesOn() throws IOException {
        Plugin old = live(Plugin.named("unfit"));
        Plugin next = old.inVersion("2.0.0");

        assertFails(plugins.upgrade(next), "unfit/2.0.0 is unknown", "feature:repo-add");
        assertFails(
                plugins.upgrade(plugins.offer(next.with("failure", "No licence key"))),
                "failed to activate",
                "No licence key");
        assertFails(
                plugins.upgrade(plugins.offer(old.inVersion("3.0.0").with("refusal", "rate is required"))),
                "ACME's step UNFIT",
                "rate is required");
        assertFails(
                plugins.upgrade(plugins.offer(old.inVersion("4.0.0").with("h2h.step.code", "OTHER"))),
                "does not offer the step UNFIT");
        assertFails(
                plugins.upgrade(plugins.offer(old.inVersion("5.0.0").builtFor("[9,10)"))),
                "needs io.h2h.api [9.0.0,10.0.0)",
                "has 1.");

        assertThat(gateway.console().output("bundle:list", "-s").lines())
                .filteredOn(line -> line.contains("unfit"))
                .singleElement()
                .asString()
                .contains("1.0.0");
        assertNextFileMeets(old);
    }

    @Test
    public void aKarIsUpgradedToAndRolledBackAndTheTraceNamesEachVersion() throws IOException {
        Plugin old = live(Plugin.named("boxed"));
        Plugin next = old.inVersion("1.0.1");
        plugins.installKarUnstarted(next);

        assertThat(plugins.upgrade(next, "--dry-run").text())
                .contains("Install: boxed/1.0.1", "Remove:  boxed/1.0.0", "Restart: nothing");
        assertThat(plugins.states("boxed")).containsExactly("1.0.0 active");

        assertThat(plugins.upgrade(next).text()).contains("Upgraded to boxed/1.0.1");
        assertThat(plugins.states("boxed")).containsExactly("1.0.1 active");
        assertNextFileMeets(next);

        gateway.console().output("h2h:rollback", "boxed");
        assertThat(gateway.console().output("h2h:versions")).containsPattern("boxed .*1.0.1 .*rolled back");
        assertNextFileMeets(old);
        assertFails(gateway.console().run("h2h:rollback", "boxed"), "remembers no upgrade");
    }

    @Test
    public void aCandidateIsRehearsedAndTakesNoTrafficUntilItIsPromotedForThePartner() throws IOException {
        Plugin old = live(Plugin.named("tried"));
        Plugin next = plugins.offer(old.inVersion("2.0.0").with("narrative", "Wages"));
        assertThat(plugins.upgrade(next, "--candidate").text()).contains("is a candidate");
        gateway.console().output("h2h:promote", "tried", "2.0.0", "--partner", "RIVAL");
        Answer answer = assertNextFileMeets(old);
        List<Object> before = effectsOf(answer);

        JsonNode file = gateway.console()
                .json("h2h:rehearse", "--partner", "ACME", "--files", "1")
                .get(0);

        assertThat(file.path("differing").asInt()).isOne();
        assertThat(file.path("differences"))
                .singleElement()
                .satisfies(difference -> assertThat(difference)
                        .extracting(JsonNode::asText)
                        .containsExactly(
                                answer.fileId() + "-1",
                                answer.payments().get(0).reference(),
                                "narrative",
                                "Salary",
                                "Wages"));
        assertThat(effectsOf(answer)).isEqualTo(before);

        gateway.console().output("h2h:promote", "tried", "2.0.0", "--partner", "ACME");
        assertNextFileMeets(next);
    }

    @Test
    public void aDraftProfileIsRehearsedAndNotStored() throws IOException {
        gateway.send(pain001(ownBank(2)));
        String stored = gateway.console().output("h2h:config-export", "ACME");
        YAMLMapper yaml = new YAMLMapper();
        JsonNode draft = yaml.readTree(stored);
        draft.withObject("/partners/0")
                .putArray("profiles")
                .add(yaml.readTree("rules: [{field: amount, max: '1', currency: EUR, action: hold}]"));
        Path file = Files.writeString(gateway.newFile("draft.yaml"), yaml.writeValueAsString(draft));

        assertThat(gateway.console()
                        .output("h2h:rehearse", "--partner", "ACME", "--files", "1", "--config", file.toString()))
                .contains("2 of 2 payments would come out differently", "held", "Only intake ran");
        assertThat(gateway.console().output("h2h:config-export", "ACME")).isEqualTo(stored);
    }

    @Test
    public void aPartnersOwnStepBeatsTheGeneralOneAndItsAbsenceMakesFilesWaitUntilItIsRetired() throws IOException {
        Plugin general = plugins.installBundle(Plugin.named("general").inVersion("9.0.0"));
        Plugin own = plugins.installBundle(
                Plugin.named("own").with("h2h.step.code", general.code()).with("h2h.step.partner", "ACME"));
        gateway.useProfile(general.profile());
        assertNextFileMeets(own);
        assertFails(gateway.console().run("h2h:retire", own.code(), "--partner", "ACME"), "still in service");

        gateway.console().output("h2h:rollback", "--bundle", "own", "1.0.0");
        gateway.console().output("bundle:uninstall", own.id());
        Upload upload = gateway.upload(pain001(ownBank()));
        assertThat(upload.awaitObstacle("SYS_001").at("/waitingFor/detail").asText())
                .contains("not been retired");
        assertThat(upload.postings()).isEmpty();

        gateway.console().output("h2h:retire", own.code(), "--partner", "ACME");
        assertThat(plugins.traced(upload.answer().fileId(), general.code())).contains("STEP_OK " + general.id());
    }

    @Test
    public void aJarOrKarInDeployThatNeedsAnotherApiIsListedAsRefusedUntilItIsTakenAway() throws IOException {
        List<String> types = List.of("jar", "kar");
        for (String type : types) {
            plugins.drop(Plugin.named("future" + type).builtFor("[9,10)"), type);
        }

        for (String type : types) {
            JsonNode line = patiently()
                    .until(() -> plugins.lines("future" + type), lines -> !lines.isEmpty())
                    .get(0);
            assertThat(line.path("state").asText()).isEqualTo("refused");
            assertThat(line.path("reason").asText()).contains("needs io.h2h.api [9.0.0,10.0.0)", "has 1.");
            patiently()
                    .until(() -> gateway.log()
                            .contains("Refused: " + line.path("reason").asText()));
        }

        plugins.removeDropped();
        patiently().until(() -> !gateway.console().output("h2h:steps").contains("refused"));
    }

    @Test
    public void installingOnePartnersFeatureWhileAnothersFileIsInFlightRestartsNothing() throws IOException {
        Path gate = gateway.newFile("gate");
        Plugin slow = live(Plugin.named("slow").with("gate", gate.toString()));
        Upload upload = gateway.upload(pain001(ownBank()));
        try {
            patiently()
                    .until(() ->
                            plugins.lines("slow").get(0).path("callsInFlight").asInt() == 1);
            List<String> before = serviceIds();

            gateway.console()
                    .output(
                            "feature:install",
                            plugins.offer(Plugin.named("rivals").with("h2h.step.partner", "RIVAL"))
                                    .id());

            assertThat(serviceIds()).containsAll(before).hasSize(before.size() + 1);
        } finally {
            Files.createFile(gate);
        }
        assertThat(plugins.traced(upload.answer().fileId(), slow.code())).containsExactly("STEP_OK " + slow.id());
    }

    /** Installed as a feature, and named in the partner's profile. */
    private Plugin live(Plugin plugin) throws IOException {
        gateway.console().output("feature:install", plugins.offer(plugin).id());
        gateway.useProfile(plugin.profile());
        return plugin;
    }

    private Answer assertNextFileMeets(Plugin plugin) throws IOException {
        Answer answer = gateway.send(pain001(ownBank(2)));
        assertThat(answer.verdict()).isEqualTo("ACSC");
        assertThat(plugins.traced(answer.fileId(), plugin.code())).containsExactly("STEP_OK " + plugin.id());
        return answer;
    }

    private List<Object> effectsOf(Answer answer) throws IOException {
        patiently()
                .until(() -> gateway.console()
                                .json("h2h:trace", answer.fileId())
                                .at("/file/reportsDelivered")
                                .asInt()
                        == 2);
        return List.of(
                gateway.core().ledger(),
                Set.copyOf(gateway.mailbox().reports()),
                gateway.console().json("h2h:files", "--limit", "1"));
    }

    /** A bundle that restarts registers its services under new ids. */
    private List<String> serviceIds() throws IOException {
        return gateway.script("each ($.context getAllServiceReferences null '(|(h2h.step.code=*)(h2h.name=*)"
                        + "(objectClass=io.h2h.host.*)(objectClass=org.apache.camel.CamelContext))')"
                        + " { echo ($it getProperty service.id) }; echo")
                .lines()
                .toList();
    }

    private static void assertFails(Program.Result result, String... phrases) {
        assertThat(result.text()).contains(phrases);
        assertThat(result.status()).isOne();
    }
}
