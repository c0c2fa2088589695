package io.h2h.core;

import static io.h2h.core.ScriptedFile.payments;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.registry.Offer;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.Versions;
import io.h2h.store.posting.Pauses;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which version of a step a file meets. */
class VersionsTest {
    private static final String VENDOR = "VENDOR";
    private static final Processor IDLE = exchange -> {};

    @RegisterExtension
    final TestNode node = new TestNode();

    @Test
    void aFileKeepsItsVersionsWhileTheyAreInstalled() throws IOException {
        node.config.steps(Phase.POSTING, "POST", VENDOR);
        node.install(VENDOR, 1, IDLE);
        String before = sendWhilePaused("pay A 1");
        node.install(VENDOR, 2, IDLE);
        String after = node.send("pay B 1");
        resume();
        assertThat(versionsAtTheEnd(before)).containsExactly("VENDOR/1.0.0");
        assertThat(versionsAtTheEnd(after)).containsExactly("VENDOR/2.0.0");
    }

    @Test
    void aFileWhoseVersionHasGoneTakesTheBestThatIsLeft() throws IOException {
        node.config.steps(Phase.POSTING, "POST", VENDOR);
        Offer old = node.install(VENDOR, 1, IDLE);
        String file = sendWhilePaused("pay A 1");
        node.install(VENDOR, 2, IDLE);
        node.registry.withdraw(List.of(old));
        resume();
        assertThat(versionsAtTheEnd(file)).containsExactly("VENDOR/2.0.0");
    }

    @Test
    void anIntakeWhoseVersionGoesStartsAgainAndNeverMixesTwo() throws IOException {
        node.config.steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND", "IDEMPOTENCY_CHECK", VENDOR);
        List<Offer> old = new CopyOnWriteArrayList<>();
        AtomicInteger groups = new AtomicInteger();
        old.add(node.install(VENDOR, 1, exchange -> {
            multiplyAmounts(exchange, 2);
            if (groups.incrementAndGet() == 2) {
                node.install(VENDOR, 2, next -> multiplyAmounts(next, 3));
                // An interrupt ends the drain as its time limit does.
                Thread.currentThread().interrupt();
                node.registry.withdraw(old);
                assertThat(Thread.interrupted()).isTrue();
            }
        }));

        String file = node.send(payments(8));

        assertThat(outcomes(node.awaitFinal(file))).hasSize(8).containsOnly("ACSC");
        assertThat(groups).hasValue(2);
        assertThat(node.core.requests())
                .extracting(posting -> posting.payment().amount().intValueExact())
                .hasSize(8)
                .containsOnly(3);
        assertThat(node.versionsOf(file, VENDOR)).containsExactly("VENDOR/2.0.0");
    }

    @Test
    void aCandidateServesOnlyThoseItIsPromotedForUntilItIsRolledBack() throws IOException {
        node.config.steps(Phase.SCREENING, VENDOR);
        Versions versions = node.versions();
        node.install(VENDOR, 1, IDLE);
        versions.markCandidate(VENDOR, "2.0.0", "ada");
        node.install(VENDOR, 2, IDLE);
        assertThat(versionsOfBothPartners("A")).containsExactly("VENDOR/1.0.0", "VENDOR/1.0.0");

        versions.promote(VENDOR, "2.0.0", "ACME", "ada");
        assertThat(versionsOfBothPartners("B")).containsExactly("VENDOR/2.0.0", "VENDOR/1.0.0");

        versions.promote(VENDOR, "2.0.0", null, "ada");
        assertThat(versionsOfBothPartners("C")).containsExactly("VENDOR/2.0.0", "VENDOR/2.0.0");

        versions.markRolledBack(VENDOR, "2.0.0", "ada");
        assertThat(versionsOfBothPartners("D")).containsExactly("VENDOR/1.0.0", "VENDOR/1.0.0");
    }

    @Test
    void aChoiceMadeOnOneNodeHoldsOnAnother() throws Exception {
        node.config.steps(Phase.SCREENING, VENDOR);
        node.versions().markCandidate(VENDOR, "2.0.0", "ada");
        TestNode peer = node.startPeer();
        peer.versions();
        peer.install(VENDOR, 1, IDLE);
        peer.install(VENDOR, 2, IDLE);
        node.stop();
        try {
            assertThat(versionsAtTheEnd(peer.send("pay A 1"))).containsExactly("VENDOR/1.0.0");
        } finally {
            node.start(true);
        }
    }

    private static void multiplyAmounts(Exchange exchange, int factor) {
        PaymentGroup.of(exchange)
                .open()
                .forEach(entry -> entry.amend(entry.payment()
                        .withAmount(entry.payment().amount().multiply(BigDecimal.valueOf(factor)), "EUR")));
    }

    private String sendWhilePaused(String line) throws IOException {
        node.store.database().run(tx -> Pauses.pause(tx, Pauses.ALL, "ada", ""));
        String file = node.send(line);
        node.awaitWaiting(file, ErrorCode.FIN_009);
        return file;
    }

    private void resume() {
        node.store.database().run(tx -> Pauses.resume(tx, Pauses.ALL));
    }

    private List<String> versionsOfBothPartners(String reference) throws IOException {
        return Stream.of(node.send("pay " + reference + " 1"), node.sendAsRival("pay " + reference + " 1"))
                .flatMap(file -> versionsAtTheEnd(file).stream())
                .toList();
    }

    private List<String> versionsAtTheEnd(String file) {
        node.awaitFinal(file);
        return node.versionsOf(file, VENDOR);
    }
}
