package io.h2h.core;

import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.registry.Offer;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.StepInfo;
import io.h2h.host.operator.Trace;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the host makes of a vendor's step, well behaved or not. */
class StepsTest {
    private static final String VENDOR = "VENDOR";
    private static final String FOREIGN_ACCOUNT = "DE44100100100999999999";

    @RegisterExtension
    final TestNode node = new TestNode();

    @Test
    void aStepThatThrowsIsNamedAndTheFileGoesOnOnceItIsMended() throws IOException {
        useVendorStepIn(Phase.INTAKE);
        node.install(VENDOR, 1, onPayment("R4", entry -> {
            throw new IllegalArgumentException("No such account " + FOREIGN_ACCOUNT);
        }));
        String file = node.send(ScriptedFile.payments(7));

        Problem wait = node.awaitWaiting(file);
        assertThat(wait.code()).isEqualTo(ErrorCode.SYS_002);
        assertThat(wait.detail()).contains(VENDOR, "****9999").doesNotContain(FOREIGN_ACCOUNT);
        assertThat(node.trace(file).events())
                .extracting(Trace.Event::event, Trace.Event::step, Trace.Event::bundle)
                .contains(tuple("STEP_FAILED", VENDOR, VENDOR + "/1.0.0"));
        assertThat(node.store.count("key_run")).isZero();

        node.install(VENDOR, 2, exchange -> {});
        assertThat(outcomes(node.awaitFinal(file))).hasSize(7).containsOnly("ACSC");
        assertThat(node.core.references()).hasSize(7).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource(names = {"INTAKE", "SCREENING"})
    void aStepCannotDropPaymentsByReplacingTheBody(Phase phase) throws IOException {
        useVendorStepIn(phase);
        node.install(
                VENDOR,
                1,
                exchange -> exchange.getIn()
                        .setBody(
                                new PaymentGroup(PaymentGroup.of(exchange).all().subList(0, 1))));
        assertThat(node.awaitWaiting(node.send("pay A 1", "pay B 1")).detail()).contains(VENDOR, "replaced");
        assertThat(node.core.requests()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"INTAKE", "SCREENING"})
    void anAmendmentToAForeignDebitAccountIsRejectedAndTraced(Phase phase) throws IOException {
        useVendorStepIn(phase);
        node.install(VENDOR, 1, onPayment("B", entry -> {
            Payment payment = entry.payment();
            entry.amend(payment.withParties(payment.debtor().withAccount(FOREIGN_ACCOUNT), payment.creditor()));
        }));
        String file = node.send("pay A 1", "pay B 1");
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("ACSC", "RJCT SEC_008");
        assertThat(node.core.references()).containsExactly("A");
        assertThat(node.trace(file + "-2").events())
                .extracting(Trace.Event::event)
                .contains("PAYMENT_AMENDED");
    }

    @Test
    void anAmendedAmountMustKeepToTheLimitAndIsWhatTheAuditStates() throws IOException {
        useVendorStepIn(Phase.SCREENING);
        node.config.limitAmountsTo(new BigDecimal("100"));
        node.install(
                VENDOR,
                1,
                exchange -> PaymentGroup.of(exchange)
                        .open()
                        .forEach(entry -> entry.amend(entry.payment()
                                .withAmount(entry.payment().amount().multiply(BigDecimal.TEN), "EUR"))));
        String file = node.send("pay A 10", "pay B 11");
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("ACSC", "RJCT VAL_014");
        assertThat(node.trace(file).events()).extracting(Trace.Event::detail).contains("1 ACSC for EUR 100");
    }

    @Test
    void screeningHoldsRejectsAndAmendsButNeverSeesARejectedPayment() throws IOException {
        useVendorStepIn(Phase.SCREENING);
        List<String> seen = new CopyOnWriteArrayList<>();
        node.install(
                VENDOR,
                1,
                exchange -> PaymentGroup.of(exchange).open().forEach(entry -> {
                    seen.add(entry.payment().reference());
                    switch (entry.payment().reference()) {
                        case "HOLD" -> entry.hold(new Problem(ErrorCode.VAL_016, "On a list."));
                        case "STOP" -> entry.reject(new Problem(ErrorCode.VAL_015, "Embargo."));
                        default -> entry.amend(entry.payment().withAmount(new BigDecimal("4"), "EUR"));
                    }
                }));
        Report report = node.awaitFinal(node.send("pay ZERO 0", "pay HOLD 1", "pay STOP 1", "pay FEE 5"));
        assertThat(outcomes(report)).containsExactly("RJCT VAL_005", "PDNG VAL_016", "RJCT VAL_015", "ACSC");
        assertThat(report.status()).isEqualTo(Status.PDNG);
        assertThat(seen).containsExactly("HOLD", "STOP", "FEE");
        assertThat(node.core.requests())
                .extracting(posting -> posting.payment().amount())
                .containsExactly(new BigDecimal("4"));
    }

    @Test
    void screeningResumesAtTheGroupThatFailedAndNothingIsPostedMeanwhile() throws IOException {
        useVendorStepIn(Phase.SCREENING);
        node.install(VENDOR, 1, onPayment("R2", entry -> {
            throw new IllegalStateException("The list is away");
        }));
        String file = node.send(ScriptedFile.payments(4));
        node.awaitWaiting(file);
        assertThat(node.core.requests()).isEmpty();

        List<Integer> seen = new CopyOnWriteArrayList<>();
        node.replace(VENDOR, 2, exchange -> PaymentGroup.of(exchange).all().forEach(e -> seen.add(e.position())));
        assertThat(node.awaitFinal(file).status()).isEqualTo(Status.ACSC);
        assertThat(seen).containsExactly(2, 3);
    }

    @ParameterizedTest
    @EnumSource(Phase.class)
    void aFileWaitsVisiblyForAMissingStepAndGoesOnWhenItArrives(Phase phase) throws IOException {
        useVendorStepIn(phase);
        String file = node.send("pay A 1");
        assertThat(node.awaitWaiting(file).code()).isEqualTo(ErrorCode.SYS_001);
        assertThat(node.operations().steps())
                .extracting(StepInfo::code, StepInfo::state, StepInfo::filesWaiting)
                .contains(tuple(VENDOR, "missing", 1L));

        node.install(VENDOR, 1, exchange -> {});
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("ACSC");
        assertThat(node.core.references()).containsExactly("A");
    }

    @Test
    void aStepThatIsWithdrawnFinishesItsFileWhileItsSuccessorServesNewOnes() throws IOException {
        useVendorStepIn(Phase.INTAKE);
        CompletableFuture<Void> entered = new CompletableFuture<>();
        CompletableFuture<Void> mayGoOn = new CompletableFuture<>();
        node.install(VENDOR, 1, exchange -> {});
        // The first file of a partner is alone in intake, so it is not one of those that overlap.
        node.awaitFinal(node.send("pay FIRST 1"));
        Offer old = node.install(VENDOR, 2, exchange -> {
            entered.complete(null);
            mayGoOn.join();
        });
        String inFlight = node.send(ScriptedFile.payments(5));
        CompletableFuture<Void> withdrawn;
        try {
            await().until(entered::isDone);
            withdrawn = CompletableFuture.runAsync(() -> node.registry.withdraw(List.of(old)));
            await().until(old::isDraining);
            node.install(VENDOR, 3, exchange -> {});
            String later = node.send("pay LATER 1");
            node.awaitFinal(later);
            assertThat(node.versionsOf(later, VENDOR)).containsExactly(VENDOR + "/3.0.0");
            assertThat(withdrawn).isNotDone();
        } finally {
            mayGoOn.complete(null);
        }
        assertThat(outcomes(node.awaitFinal(inFlight))).hasSize(5).containsOnly("ACSC");
        assertThat(node.versionsOf(inFlight, VENDOR)).containsExactly(VENDOR + "/2.0.0");
        await().until(withdrawn::isDone);
    }

    private void useVendorStepIn(Phase phase) {
        switch (phase) {
            case INTAKE -> node.config.steps(phase, "PGP_DECRYPT", "TRANSFORM_INBOUND", "IDEMPOTENCY_CHECK", VENDOR);
            case SCREENING -> node.config.steps(phase, VENDOR);
            case POSTING -> node.config.steps(phase, "POST", VENDOR);
            case REPORTING -> node.config.steps(phase, "TRANSFORM_ACK", VENDOR, "DELIVER_ACK");
        }
    }

    private static Processor onPayment(String reference, Consumer<PaymentEntry> action) {
        return exchange -> PaymentGroup.of(exchange).all().stream()
                .filter(entry -> entry.submitted().reference().equals(reference))
                .forEach(action);
    }
}
