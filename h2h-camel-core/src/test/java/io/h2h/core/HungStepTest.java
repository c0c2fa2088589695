package io.h2h.core;

import static io.h2h.core.ScriptedFile.payments;
import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ExchangeProperties;
import io.h2h.api.report.Status;
import io.h2h.host.config.Phase;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HungStepTest {
    private static final String VENDOR = "VENDOR";

    @RegisterExtension
    final TestNode node = new TestNode(Duration.ofSeconds(1));

    private final CompletableFuture<Void> entered = new CompletableFuture<>();
    private final CompletableFuture<Void> freed = new CompletableFuture<>();

    @BeforeEach
    void hangForOnePartner() {
        node.install(VENDOR, 1, exchange -> {
            if ("ACME".equals(exchange.getProperty(ExchangeProperties.PARTNER_ID))) {
                entered.complete(null);
                freed.join();
            }
        });
    }

    @AfterEach
    void freeTheStep() {
        freed.complete(null);
    }

    @Test
    void aHungStepIsNamedHoldsUpOnlyItsOwnFilesAndLeavesNothingBehind() throws IOException {
        node.config.steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND", "IDEMPOTENCY_CHECK", VENDOR);
        String file = node.send(payments(3));
        await().until(entered::isDone);
        assertThat(node.awaitFinal(node.sendAsRival("pay OTHER 1")).status()).isEqualTo(Status.ACSC);
        assertThat(node.awaitWaiting(file).detail()).contains(VENDOR + "/1.0.0", "no progress");

        freeTheStep();

        assertThat(outcomes(node.awaitFinal(file))).hasSize(3).containsOnly("ACSC");
        assertThat(node.core.references()).containsExactlyInAnyOrder("OTHER", "R0", "R1", "R2");
    }
}
