package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.RestartableNode;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.time.Duration;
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

    @Rule
    public final Gateway gateway = NODE.gateway();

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
