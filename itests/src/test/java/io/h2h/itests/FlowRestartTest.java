package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.FlowExamples;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.OutsideService;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.RestartableNode;
import io.h2h.itests.fixture.Upload;
import java.io.IOException;
import java.util.List;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;

public class FlowRestartTest {
    @ClassRule
    public static final RestartableNode NODE = new RestartableNode();

    private static final String FLOW = """
            - name: THREES
              hosts: [%1$s]
              steps:
                - multicast: {aggregationStrategy: original, steps: [to: %1$s/seen]}
                - aggregate:
                    correlationExpression: {constant: all}
                    completionSize: 3
                    steps: [to: %1$s/batch]
            """;

    @Rule
    public final Gateway gateway = NODE.gateway();

    @Rule
    public final OutsideService service = new OutsideService();

    @Test
    public void anOpenAggregationSurvivesAKillAndAnUpgradeAndCompletesOnce() throws IOException {
        FlowExamples.use(gateway, List.of(FLOW.formatted(service.url("THREES"))), "{screening: [THREES]}");

        Upload first = upload(1);
        first.awaitObstacle("SYS_011");
        NODE.kill();
        NODE.start();
        Upload second = upload(2);
        second.awaitObstacle("SYS_011");
        gateway.console().output("bundle:update", "h2h-flows");
        assertThat(gateway.core().ledger()).isEmpty();
        Upload third = upload(3);

        for (Upload upload : List.of(first, second, third)) {
            assertThat(upload.answer().statuses()).containsExactly("ACSC");
        }
        assertThat(service.requests("THREES")).containsExactly("seen #1", "seen #2", "seen #3", "batch [#1,#2,#3]");
    }

    private Upload upload(int number) throws IOException {
        return gateway.upload(PlainFile.pain001(Payments.withReference(Payments.ownBank(), "THREES-" + number)));
    }
}
