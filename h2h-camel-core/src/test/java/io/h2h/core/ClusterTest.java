package io.h2h.core;

import static io.h2h.core.ScriptedFile.payments;
import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.host.config.Phase;
import io.h2h.store.work.WorkKind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two nodes' workers on one database. */
class ClusterTest {
    private static final Duration LATENCY = Duration.ofMillis(10);

    @RegisterExtension
    final TestNode node = new TestNode();

    private final CompletableFuture<PostingOutcome> lateAnswer = new CompletableFuture<>();

    @AfterEach
    void letTheCoreAnswer() {
        lateAnswer.complete(ScriptedCore.POSTED);
    }

    @Test
    void twoNodesShareOneLargeFileAndItsFinalReportComesOnce() throws Exception {
        // One part more than a node takes of one partner.
        int count = 3 * WorkKind.PAYMENTS_PER_PART + 1;
        node.startPeer();
        node.config.batchSize(1000);
        node.config.concurrency(16);
        node.core.answer(posting -> lateAnswer.join());
        String file = node.send(payments(count));
        awaitPostingClaims(4);

        letTheCoreAnswer();

        assertThat(node.awaitFinal(file).counts()).isEqualTo(Map.of(Status.ACSC, (long) count));
        await().until(() -> node.store.count("work") == 0);
        assertThat(node.reports(file))
                .extracting(Report::kind)
                .containsExactly(Report.Kind.RECEIVED, Report.Kind.FINAL);
        assertThat(node.events(file, "FILE_COMPLETED")).hasSize(1);
        assertThat(node.core.references().size()).isEqualTo(count);
        assertThat(Set.copyOf(node.core.references()).size()).isEqualTo(count);
        assertThat(nodesThatPosted()).isEqualTo(2);
    }

    @Test
    void theCoresLimitAndEachPartnersHoldAcrossNodes() throws Exception {
        node.startPeer();
        node.config.batchSize(20);
        node.config.concurrency(5);
        node.core.limitTo(8);
        Gauge all = new Gauge();
        Map<Character, Gauge> byPartner = Map.of('A', new Gauge(), 'R', new Gauge());
        node.core.answer(posting -> all.during(
                () -> byPartner.get(posting.payment().reference().charAt(0)).during(() -> {
                    lateAnswer.join();
                    return slowly();
                })));
        List<String> files = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            files.add(node.send(payments("A" + i + "-", 40)));
            files.add(node.sendAsRival(payments("R" + i + "-", 40)));
        }
        awaitPostingClaims(files.size());
        await().until(() -> all.peak.get() >= 8);

        letTheCoreAnswer();

        files.forEach(file -> assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC));
        assertThat(all.peak).hasValue(8);
        assertThat(byPartner.values())
                .allSatisfy(gauge -> assertThat(gauge.peak).hasValueLessThanOrEqualTo(5));
        assertThat(nodesThatPosted()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 2})
    void tenPaymentsFinishWhileAnotherPartnersHugeFileIsPosting(int coreLimit) throws Exception {
        node.config.batchSize(1000);
        node.config.concurrency(coreLimit);
        node.core.limitTo(coreLimit);
        node.core.answer(posting -> slowly());
        String huge = node.send(payments(2 * WorkKind.PAYMENTS_PER_PART));
        await().until(() -> node.store.count("work WHERE lanes > 0") == 2);

        assertThat(outcomes(node.awaitFinal(node.sendAsRival(payments("SMALL", 10)))))
                .hasSize(10)
                .containsOnly("ACSC");

        assertThat(node.core.requests().size()).isLessThan(WorkKind.PAYMENTS_PER_PART);
        assertThat(node.reports(huge)).extracting(Report::kind).doesNotContain(Report.Kind.FINAL);
    }

    @Test
    void aStepThatHangsBetweenPostingsDoesNotKeepTheCoreFromOtherPartners() throws IOException {
        node.config.steps(Phase.POSTING, "POST", "VENDOR");
        node.core.limitTo(ScriptedConfig.CONCURRENCY);
        node.install("VENDOR", 1, exchange -> {
            if ("ACME".equals(exchange.getProperty(ExchangeProperties.PARTNER_ID))) {
                lateAnswer.join();
            }
        });
        String stuck = node.send(payments(10));
        await().until(() -> !node.core.requests().isEmpty());

        assertThat(node.awaitFinal(node.sendAsRival("pay OTHER 1")).status()).isEqualTo(Status.ACSC);

        assertThat(node.events(stuck, "STEP_FAILED"))
                .as("the hung call, given up")
                .isEmpty();
    }

    private void awaitPostingClaims(int count) {
        await().until(() -> node.store.count("work WHERE kind = 'POSTING' AND token IS NOT NULL") == count);
    }

    private long nodesThatPosted() {
        return node.store.count("(SELECT DISTINCT node FROM payment_journal) nodes");
    }

    private static PostingOutcome slowly() {
        Uninterruptibles.sleepUninterruptibly(LATENCY);
        return ScriptedCore.POSTED;
    }

    /** The most calls that were ever under way at once. */
    private static final class Gauge {
        final AtomicInteger peak = new AtomicInteger();
        private final AtomicInteger now = new AtomicInteger();

        PostingOutcome during(Supplier<PostingOutcome> call) {
            peak.accumulateAndGet(now.incrementAndGet(), Math::max);
            try {
                return call.get();
            } finally {
                now.decrementAndGet();
            }
        }
    }
}
