package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.Plugin;
import io.h2h.itests.fixture.Plugins;
import io.h2h.itests.fixture.RestartableNode;
import io.h2h.itests.fixture.Upload;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;

/** What needs a restart: a short step limit, and an upgrade that was made before it. */
public class RestartedUpgradeTest {
    @ClassRule
    public static final RestartableNode NODE = new RestartableNode();

    private static final String BOOT_FEATURE = "h2h-transform";

    @Rule(order = 1)
    public final Gateway gateway = NODE.gateway();

    @Rule(order = 2)
    public final Plugins plugins = new Plugins(gateway);

    @BeforeClass
    public static void upgradeAndRestart() throws IOException {
        new Plugins(NODE.gateway()).offerShipped(BOOT_FEATURE, "99.0.0");
        NODE.gateway().console().output("h2h:upgrade", BOOT_FEATURE, "99.0.0");
        NODE.stop();
        NODE.setSystemProperty("h2h.stepLimitSeconds", "3");
        NODE.start();
    }

    @Test
    public void theBootVersionStaysAwayUntilTheUpgradeIsRolledBackAndTheCoreIsNeverSwapped() throws IOException {
        assertThat(plugins.states(BOOT_FEATURE)).containsExactly("99.0.0 active");

        // Karaf by itself would move to this version with the next feature that it installs.
        plugins.offerShipped("h2h-camel-core", "99.0.0");
        assertThat(gateway.console()
                        .run("h2h:upgrade", "h2h-camel-core", "99.0.0")
                        .text())
                .contains("nothing was changed", "The core would restart");
        gateway.console().output("h2h:rollback", BOOT_FEATURE);

        assertThat(gateway.console().output("bundle:list")).doesNotContain("99.0.0");
        assertThat(gateway.send(pain001(ownBank())).verdict()).isEqualTo("ACSC");
    }

    @Test
    public void aBadPluginHoldsUpOnlyItsOwnFilesAndIsNamedInTheirTraces() throws IOException {
        Plugin bad = plugins.installBundle(Plugin.named("bad").with("unruly", "yes"));
        gateway.useProfile(bad.profile());
        Map<Upload, String> causes = new LinkedHashMap<>();
        causes.put(uploadCausing("ERROR"), "NoClassDefFoundError");
        causes.put(uploadCausing("NONSENSE"), "It replaced the payments");
        causes.put(uploadCausing("DROP"), "It replaced the payments");
        causes.put(uploadCausing("INVENT"), "It replaced the payments");
        Upload harmless = uploadCausing("NOTHING");
        causes.put(uploadCausing("HANG"), "no progress for 3 s");

        for (Map.Entry<Upload, String> held : causes.entrySet()) {
            JsonNode file = held.getKey().awaitObstacle("SYS_002");
            assertThat(file.at("/waitingFor/detail").asText()).contains(bad.id(), held.getValue());
            assertThat(plugins.traced(file.path("id").asText(), bad.code())).contains("STEP_FAILED " + bad.id());
            assertThat(held.getKey().postings()).isEmpty();
        }
        assertThat(harmless.answer().verdict()).isEqualTo("ACSC");
        gateway.useProfile("{}");
        assertThat(gateway.send(pain001(ownBank())).verdict()).isEqualTo("ACSC");
    }

    private Upload uploadCausing(String misdeed) throws IOException {
        return gateway.upload(pain001(Payments.withReference(ownBank(), misdeed + "-1"), ownBank()));
    }
}
