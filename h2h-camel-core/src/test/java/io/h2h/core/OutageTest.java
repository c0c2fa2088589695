package io.h2h.core;

import static io.h2h.core.ScriptedFile.payments;
import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.store.posting.DatabaseIdentity;
import io.h2h.store.posting.Pauses;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What stops posting for a while: core banking that is down, an operator's pause, and a database that has changed. */
class OutageTest {
    private static final int DOUBTS_THAT_TRIP = 5;
    private static final PostingOutcome NO_ANSWER = new PostingOutcome.InDoubt("timed out");

    @RegisterExtension
    final TestNode node = new TestNode();

    @Test
    void aSilentCoreCostsALargeFileFewDoubtsAndTheRestGoesOnByItself() throws IOException {
        node.config.batchSize(500);
        silenceTheCore();
        String file = node.send(payments(1000));
        // The circuit has opened, and an inquiry has failed too.
        await().until(() -> node.store.count("core_breaker WHERE failures > 1") == 1);
        node.awaitWaiting(file, ErrorCode.FIN_007);
        long doubts = node.core.requests().size();
        assertThat(doubts).isBetween((long) DOUBTS_THAT_TRIP, (long) DOUBTS_THAT_TRIP + ScriptedConfig.CONCURRENCY);

        mendTheCore();

        assertThat(node.awaitFinal(file).counts()).isEqualTo(Map.of(Status.PDNG, doubts, Status.ACSC, 1000 - doubts));
        assertThat(node.core.references()).hasSize(1000).doesNotHaveDuplicates();
        assertThat(node.store.count("core_breaker")).isZero();
        assertThat(node.events(file, "RETRY_MESSAGE")).isEmpty();
    }

    @Test
    void doubtsAcrossManySmallFilesOpenTheCircuitToo() throws IOException {
        silenceTheCore();
        List<String> files = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            files.add(node.send("pay F" + i + " 1"));
        }
        node.awaitWaiting(files.get(files.size() - 1), ErrorCode.FIN_007);
        int doubts = node.core.requests().size();
        // Each of the partner's three workers may have begun a file before it is told.
        assertThat(doubts).isBetween(DOUBTS_THAT_TRIP, DOUBTS_THAT_TRIP + 3);

        mendTheCore();

        assertThat(files.stream().map(file -> node.awaitFinal(file).status()))
                .filteredOn(Status.ACSC::equals)
                .hasSize(files.size() - doubts);
        assertThat(node.core.references()).hasSameSizeAs(files).doesNotHaveDuplicates();
    }

    @Test
    void aCoreThatRefusesConnectionsCostsNoDoubtAndNoRetry() throws IOException {
        node.config.maxRetries(0);
        node.core.answer(posting -> new PostingOutcome.NotSent("connection refused"));
        String file = node.send(payments(10));
        awaitFailedProbes();

        mendTheCore();

        assertThat(outcomes(node.awaitFinal(file))).hasSize(10).containsOnly("ACSC");
    }

    @Test
    void theCircuitClosesThoughTheProviderCannotMakeInquiries() throws IOException {
        silenceTheCore();
        node.core.onInquiry(() -> {
            throw new UnsupportedOperationException("No inquiries here");
        });
        String file = node.send(payments(10));
        node.awaitWaiting(file, ErrorCode.FIN_007);

        node.core.answer(posting -> ScriptedCore.POSTED);

        await().until(() -> {
            node.skipWaits();
            // As if many inquiries had failed already.
            node.store.update("UPDATE core_breaker SET failures = 15 WHERE failures < 15");
            return node.store.count("core_breaker") == 0;
        });
        assertThat(outcomes(node.awaitFinal(file))).endsWith("ACSC");
    }

    @Test
    void aPauseStopsOnePartnerInMidFileWithNoDoubtUntilItIsResumed() throws IOException {
        node.config.batchSize(500);
        node.core.answer(posting -> {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
            return ScriptedCore.POSTED;
        });
        String file = node.send(payments(1000));
        await().until(() -> !node.core.requests().isEmpty());

        node.store.database().run(tx -> Pauses.pause(tx, "ACME", "ada", "Suspected fraud."));

        assertThat(node.awaitWaiting(file))
                .isEqualTo(new Problem(ErrorCode.FIN_009, "Posting was paused by ada. Suspected fraud."));
        int sent = node.core.requests().size();
        mendTheCore();
        assertThat(node.awaitFinal(node.sendAsRival("pay OTHER 1")).status()).isEqualTo(Status.ACSC);
        assertThat(node.core.requests().size()).isEqualTo(sent + 1).isLessThan(1000);

        node.store.database().run(tx -> Pauses.resume(tx, "ACME"));

        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
        assertThat(node.core.references()).hasSize(1001).doesNotHaveDuplicates();
    }

    @Test
    void aChangedDatabaseTakesFilesInButPostsNoneUntilItIsTrusted() throws IOException {
        node.store.update("UPDATE trusted_database_identity SET system_id = system_id + 1");
        String file = node.send("pay A 1");
        node.awaitWaiting(file, ErrorCode.FIN_010);
        node.awaitReport(file, Report.Kind.RECEIVED);
        assertThat(node.core.requests()).isEmpty();

        node.store.database().run(DatabaseIdentity::trustCurrent);

        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
    }

    private void awaitFailedProbes() {
        await().until(() -> {
            node.skipWaits();
            return node.store.count("core_breaker WHERE failures > 1") == 1;
        });
    }

    private void silenceTheCore() {
        node.core.answer(posting -> NO_ANSWER);
        node.core.onInquiry(() -> {
            throw new GatewayException(ErrorCode.FIN_007, "timed out");
        });
    }

    private void mendTheCore() {
        node.core.answer(posting -> ScriptedCore.POSTED);
        node.core.onInquiry(() -> {});
    }
}
