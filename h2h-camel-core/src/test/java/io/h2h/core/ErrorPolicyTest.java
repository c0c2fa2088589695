package io.h2h.core;

import static io.h2h.core.TestNode.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.GatewayException;
import io.h2h.api.report.Status;
import io.h2h.host.config.Phase;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Processor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ErrorPolicyTest {
    private static final String VENDOR = "VENDOR";

    @RegisterExtension
    final TestNode node = new TestNode();

    private final AtomicInteger attempts = new AtomicInteger();

    @BeforeEach
    void publishFailures() {
        node.config.steps(Phase.SCREENING, VENDOR);
        node.store.update("""
                INSERT INTO event_channel_def VALUES ('RETRY_MESSAGE', 'ops', 'kafka', '{}'), ('DLQ_MESSAGE', 'ops', 'kafka', '{}')""");
    }

    @Test
    void retriesBackOffAcrossARestartAndEndAsADeadLetter() throws Exception {
        node.config.maxRetries(3);
        failAfter(exchange -> {});
        String file = node.send("pay A 1");
        node.awaitWaiting(file);
        node.stop();
        assertThat(node.store.count("work WHERE wait_kind = 'RETRY' AND token IS NULL AND failures > 0"))
                .isOne();
        node.start(true);

        awaitOperator("DEAD_LETTER");

        assertThat(attempts).hasValue(4);
        assertThat(node.events(file, "RETRY_MESSAGE"))
                .extracting(detail -> detail.substring(0, detail.indexOf(':')))
                .containsExactly("INTAKE again in 1 s", "INTAKE again in 2 s", "INTAKE again in 4 s");
        assertThat(node.events(file, "DLQ_MESSAGE")).singleElement().asString().contains("DEAD_LETTER", VENDOR);
        assertThat(published()).containsExactly("RETRY_MESSAGE", "RETRY_MESSAGE", "RETRY_MESSAGE", "DLQ_MESSAGE");
        assertThat(node.awaitWaiting(file).detail()).startsWith("Dead letter: ");
        assertThat(node.core.requests()).isEmpty();
    }

    @Test
    void aStepThatAsksForReviewIsNotRetried() throws IOException {
        failAfter(exchange -> exchange.setProperty(ExchangeProperties.MANUAL_REVIEW, true));
        assertSentToReview();
    }

    @Test
    void aStepThatRulesOutARetryIsSentToReview() throws IOException {
        failAfter(exchange -> exchange.setProperty(ExchangeProperties.RETRYABLE, false));
        assertSentToReview();
    }

    @Test
    void aFailureThatCannotPassIsSentToReview() throws IOException {
        failAfter(exchange -> {
            throw new GatewayException(ErrorCode.VAL_015, "Embargo.");
        });
        assertSentToReview();
    }

    @Test
    void aDatabaseThatIsAwayUsesUpNoRetry() throws IOException {
        node.config.maxRetries(0);
        node.install(VENDOR, 1, exchange -> {
            if (attempts.incrementAndGet() == 1) {
                throw new GatewayException(ErrorCode.SYS_004, "It is restarting.");
            }
        });
        String file = node.send("pay A 1");
        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
        assertThat(node.events(file, "FILE_WAITING")).containsExactly("SYS_004 It is restarting.");
        assertThat(published()).isEmpty();
    }

    private void failAfter(Processor preparation) {
        node.install(VENDOR, 1, exchange -> {
            attempts.incrementAndGet();
            preparation.process(exchange);
            throw new IllegalStateException("The list is away");
        });
    }

    private void assertSentToReview() throws IOException {
        String file = node.send("pay A 1");
        awaitOperator("REVIEW");
        assertThat(attempts).hasValue(1);
        assertThat(node.awaitWaiting(file).detail()).startsWith("For review: ");
        assertThat(node.events(file, "DLQ_MESSAGE")).singleElement().asString().startsWith("INTAKE REVIEW");
        assertThat(published()).containsExactly("DLQ_MESSAGE");
        assertThat(node.core.requests()).isEmpty();
    }

    private void awaitOperator(String kind) {
        await().until(() -> {
            node.skipWaits();
            return node.store.count("work WHERE due_at = 'infinity' AND wait_kind = '" + kind + "'") == 1;
        });
    }

    /** The outbox's events, each of which must stand for an audit record of its own name. */
    private List<String> published() {
        return node.store.database().call(tx -> tx.list("""
                SELECT CASE WHEN a.event = o.event_code THEN a.event END
                FROM event_outbox o LEFT JOIN audit_event a ON (a.file_id, a.id) = (o.file_id, o.audit_id) ORDER BY o.id""", row -> String.valueOf(row.getString(1))));
    }
}
