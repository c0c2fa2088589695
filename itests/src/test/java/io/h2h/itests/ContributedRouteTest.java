package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.TestBundle;
import io.h2h.itests.plugin.BalanceRoute;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

public class ContributedRouteTest {
    private static final String CONTEXTS = "($.context getAllServiceReferences org.apache.camel.CamelContext null)";

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aBundlesRouteJoinsTheOneContextCallsAnEndpointAndLeavesWithTheBundle() throws IOException {
        Path answer = Files.createFile(gateway.newFile("balance"));
        List<String> hostRoutes = routeIds();
        Map<String, String> headers = Map.of(
                "Import-Package",
                "org.osgi.framework,org.apache.camel,org.apache.camel.builder,org.apache.camel.model",
                BalanceRoute.ANSWER_HEADER,
                answer.toString());

        try (TestBundle bundle = TestBundle.install(gateway, BalanceRoute.class, headers)) {
            patiently()
                    .untilAsserted(() ->
                            assertThat(answer).content().contains(BalanceRoute.ACCOUNT, "availableBalance=1000000000"));
            assertThat(routeIds())
                    .as("with %s", bundle.symbolicName())
                    .containsAll(hostRoutes)
                    .contains(BalanceRoute.ROUTE_ID);
            assertThat(gateway.script("each " + CONTEXTS + " { echo context }; echo")
                            .lines())
                    .containsExactly("context");
        }

        assertThat(routeIds()).containsExactlyInAnyOrderElementsOf(hostRoutes).doesNotContain(BalanceRoute.ROUTE_ID);
        assertThat(gateway.send(pain001(ownBank())).verdict()).isEqualTo("ACSC");
    }

    private List<String> routeIds() throws IOException {
        return gateway.script("each " + CONTEXTS
                        + " { each (($.context getService $it) getRoutes) { echo ($it getId) } }; echo")
                .lines()
                .toList();
    }
}
