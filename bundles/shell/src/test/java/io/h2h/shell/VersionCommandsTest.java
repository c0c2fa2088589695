package io.h2h.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.host.config.Partner;
import io.h2h.host.operator.Rehearsals;
import io.h2h.host.operator.Versions;
import io.h2h.shell.upgrade.BundleId;
import io.h2h.shell.upgrade.Refusals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VersionCommandsTest extends ConsoleFixture {
    private final ScriptedVersions versions = new ScriptedVersions();

    @BeforeEach
    void registerCommands() {
        shell.register(versions);
        List.of(
                        CandidateCommand.class,
                        PromoteCommand.class,
                        RetireCommand.class,
                        VersionsCommand.class,
                        RehearseCommand.class)
                .forEach(commands::register);
    }

    @Test
    void thePartnerMayComeBeforeOrAfterTheArguments() throws Exception {
        run("h2h:candidate fees 2.0.0");
        run("h2h:promote --partner ACME fees 2.0.0");
        run("h2h:promote fees 2.0.0 --partner ACME");
        run("h2h:promote fees 2.0.0");
        run("h2h:retire FEES --partner ACME");

        assertThat(versions.calls)
                .containsExactly(
                        "promote fees 2.0.0 ACME olga",
                        "promote fees 2.0.0 ACME olga",
                        "promote fees 2.0.0 null olga",
                        "retire FEES ACME olga");
        assertThat(json("h2h:versions --json").at("/0/state").asText()).isEqualTo("candidate");
    }

    @Test
    void aMistypedPromotionPromotesNothing() throws Exception {
        run("h2h:candidate fees 2.0.0");

        assertFails("h2h:promote fees 2.0.0 ACME", "Only --partner P may follow");
        assertFails("h2h:promote fees 2.0.0 --partner NOBODY", "There is no partner");
        assertFails("h2h:promote fees 2.0.1", "neither a candidate nor rolled back");
        assertFails("h2h:retire FEES", "--partner");
        assertThat(versions.calls).isEmpty();
    }

    @Test
    void aRehearsalSaysWhatItDidNotTry() throws Exception {
        assertThat(run("h2h:rehearse --partner ACME --bundle fees/2.0.0 --bundle names/1.0.0"))
                .contains(
                        "0 of 3 payments",
                        "fees/2.0.0 was not used for 1 of 1 files",
                        "names/1.0.0 was not used",
                        "Only intake ran");
        assertFails("h2h:rehearse --partner ACME", "No candidate");
    }

    @Test
    void aRefusedPluginIsListedWithItsReason() throws Exception {
        gateway.refusals.add(new Refusals.Refusal(BundleId.of("fees", "3.0.0"), "It needs another API."));

        assertThat(run("h2h:steps")).containsPattern("fees .*3.0.0 .*refused .*It needs another API");
        assertThat(json("h2h:steps --json").at("/0/reason").asText()).isEqualTo("It needs another API.");
    }

    private static final class ScriptedVersions implements Versions, Rehearsals {
        final List<String> calls = new ArrayList<>();
        private final List<Choice> choices = new ArrayList<>();

        @Override
        public void markCandidate(String bundle, String version, String actor) {
            choices.add(new Choice(bundle, version, "candidate", List.of()));
        }

        @Override
        public void promote(String bundle, String version, String partnerId, String actor) {
            calls.add(String.join(" ", "promote", bundle, version, partnerId, actor));
        }

        @Override
        public void markRolledBack(String bundle, String version, String actor) {
            choices.add(new Choice(bundle, version, "rolled back", List.of()));
        }

        @Override
        public void retire(String code, String partnerId, String actor) {
            calls.add(String.join(" ", "retire", code, partnerId, actor));
        }

        @Override
        public List<Choice> choices() {
            return choices;
        }

        @Override
        public Hold holdBack(String bundle, String version) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<Rehearsals.RehearsedFile> rehearse(
                String partnerId, Set<String> versions, Partner draft, int files) {
            return List.of(new Rehearsals.RehearsedFile(
                    "F1", "a.xml", 3, "ACCEPT", "ACCEPT", List.copyOf(versions), 0, List.of()));
        }
    }
}
