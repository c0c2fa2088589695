package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.FlowExamples;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.OutsideService;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.RestartableNode;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.Before;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;

public class RestartTest {
    @ClassRule
    public static final RestartableNode NODE = new RestartableNode();

    private static final int PAYMENTS = 1500;
    private static final int POSTED_BEFORE_THE_END = 100;
    private static final int CONCURRENCY = 8;
    private static final Duration LATENCY = Duration.ofMillis(50);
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

    @Before
    public void startNode() throws IOException {
        NODE.start();
    }

    @Test
    public void aNodeKilledWhilePostingPaysNobodyTwiceAndAnswersTheFile() throws IOException {
        long postedIn100Ms = CONCURRENCY * 100 / LATENCY.toMillis();

        Answer answer = answerDespite(NODE::kill);

        assertThat(answer.doubts()).isBetween(1L, Math.max(4 * CONCURRENCY, postedIn100Ms));
        assertThat(answer.payments()).filteredOn(PaymentStatus::isPaid).hasSize(PAYMENTS - (int) answer.doubts());
        assertThat(answer.verdict()).isEqualTo("PDNG");
    }

    @Test
    public void aNodeStoppedWhilePostingLeavesNoDoubt() throws IOException {
        Answer answer = answerDespite(NODE::stop);

        assertThat(answer.doubts()).isZero();
        assertThat(answer.verdict()).isEqualTo("ACSC");
    }

    @Test
    public void outsideTheSandboxPaymentsToOtherBanksWaitUnposted() throws IOException {
        NODE.stop();
        NODE.setSystemProperty("h2h.sandbox", "false");
        try {
            NODE.start();

            Answer answer = gateway.send(pain001(ownBank(), otherBank()));

            assertThat(answer.statuses()).containsExactly("ACSC", "PDNG NARR");
            assertThat(answer.payments().get(1).explanation()).startsWith("FIN_008");
        } finally {
            NODE.stop();
            NODE.setSystemProperty("h2h.sandbox", "true");
        }
    }

    @Test
    public void anOpenAggregationSurvivesAKillAndAnUpgradeAndCompletesOnce() throws IOException {
        FlowExamples.use(gateway, List.of(FLOW.formatted(service.url("THREES"))), "{screening: [THREES]}");

        int posted = gateway.core().ledger().size();
        Upload first = uploadOne(1);
        first.awaitObstacle("SYS_011");
        NODE.kill();
        NODE.start();
        Upload second = uploadOne(2);
        second.awaitObstacle("SYS_011");
        gateway.console().output("bundle:update", "h2h-flows");
        assertThat(gateway.core().ledger()).hasSize(posted);
        Upload third = uploadOne(3);

        for (Upload upload : List.of(first, second, third)) {
            assertThat(upload.answer().statuses()).containsExactly("ACSC");
        }
        assertThat(service.requests("THREES")).containsExactly("seen #1", "seen #2", "seen #3", "batch [#1,#2,#3]");
        gateway.karaf().awaitLoadersOf("io.h2h.flows.FlowContext", 1);
    }

    private Upload uploadOne(int number) throws IOException {
        return gateway.upload(pain001(Payments.withReference(ownBank(), "THREES-" + number)));
    }

    /** Ends the node in the middle of a file, and starts it again. */
    private Answer answerDespite(Waiting.Task end) throws IOException {
        gateway.useProfile("concurrency: " + CONCURRENCY);
        gateway.core().answerAfter(LATENCY);
        int before = gateway.core().ledger().size();
        Upload upload = gateway.upload(pain001(ownBank(PAYMENTS)));
        patiently().until(() -> gateway.core().ledger().size() - before >= POSTED_BEFORE_THE_END);

        end.run();

        assertThat(gateway.core().ledger().size() - before)
                .as("posted when the node ended")
                .isLessThan(PAYMENTS);
        gateway.core().recover();
        NODE.start();
        return upload.answer();
    }
}
