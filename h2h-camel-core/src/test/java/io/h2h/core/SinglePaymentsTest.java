package io.h2h.core;

import static io.h2h.core.TestNode.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.partner.Desk;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.channel.SinglePayments.Submission;
import io.h2h.host.config.Phase;
import io.h2h.store.posting.Pauses;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SinglePaymentsTest {
    @RegisterExtension
    final TestNode node = new TestNode();

    private SinglePayments singles;

    @BeforeEach
    void allowThem() {
        node.config.allowSinglePayments(true);
        node.config.batchSize(100);
        singles = node.singlePayments();
    }

    @Test
    void paymentsThatArriveTogetherShareFilesAndEachGetsItsOwnOutcome() {
        node.core.answer(posting -> posting.payment().reference().equals("R7")
                ? new PostingOutcome.Rejected(new Problem(ErrorCode.FIN_001, "No funds."))
                : ScriptedCore.POSTED);
        List<Submission> all =
                IntStream.range(0, 200).mapToObj(i -> submit("k" + i, "R" + i)).toList();

        for (int i = 0; i < all.size(); i++) {
            PaymentResult result = all.get(i).outcome().join();
            assertThat(result.id()).isEqualTo(all.get(i).stored().join());
            assertThat(result.payment().reference()).isEqualTo("R" + i);
            assertThat(result.status()).isEqualTo(i == 7 ? Status.RJCT : Status.ACSC);
        }
        assertThat(node.core.references()).hasSize(200).doesNotHaveDuplicates();
        assertThat(node.store.count("payment_file")).isLessThan(200);
    }

    @Test
    void theSameKeyGivesTheSameAnswerOnAnyNodeAndRefusesAnotherPayment() throws Exception {
        SinglePayments peer = node.startPeer().singlePayments();
        List<Submission> repeats = IntStream.range(0, 20)
                .mapToObj(i -> (i % 2 == 0 ? singles : peer).submit(ScriptedConfig.CHANNEL, "k", payment(""), "call-1"))
                .toList();

        assertThat(repeats.stream().map(repeat -> repeat.outcome().join()).distinct())
                .singleElement()
                .extracting(PaymentResult::status)
                .isEqualTo(Status.ACSC);
        assertThatThrownBy(submit("k", "OTHER").stored()::join).hasMessageContaining("stands for another payment");
        assertThat(node.core.requests()).hasSize(1);
        assertThat(node.trace("call-1").file().reportsDelivered()).isZero();
    }

    @Test
    void partnersDoNotShareKeys() {
        String ours = submit("k", "R1").stored().join();
        assertThat(singles.submit(ScriptedConfig.RIVALS_CHANNEL, "k", payment("R2"), null)
                        .stored()
                        .join())
                .isNotEqualTo(ours);
    }

    @Test
    void underANewKeyTheUsualRulesForDuplicatesHoldAsBetweenFiles() {
        List<Submission> referenced =
                IntStream.range(0, 10).mapToObj(i -> submit("a" + i, "R1")).toList();
        List<Submission> bare =
                IntStream.range(0, 10).mapToObj(i -> submit("b" + i, "")).toList();

        assertThat(reasons(referenced)).filteredOn(ErrorCode.IDEM_002::equals).hasSize(9);
        assertThat(reasons(bare)).filteredOn(ErrorCode.IDEM_003::equals).hasSize(9);
        assertThat(node.core.references()).containsExactlyInAnyOrder("R1", "");
    }

    @Test
    void aStepThatRefusesOnePaymentRejectsNoOther() {
        node.config.steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND", "STRICT", "IDEMPOTENCY_CHECK");
        node.install("STRICT", 1, exchange -> {
            if (PaymentGroup.of(exchange).all().stream()
                    .anyMatch(entry -> entry.payment().reference().equals("R20"))) {
                throw new GatewayException(ErrorCode.VAL_001, "Not this one.");
            }
        });
        List<Submission> all =
                IntStream.range(0, 30).mapToObj(i -> submit("k" + i, "R" + i)).toList();

        assertThat(reasons(all)).containsExactly(ErrorCode.VAL_001);
        assertThat(node.core.references()).hasSize(29).doesNotContain("R20");
    }

    @Test
    void aPaymentThatMustWaitIsPendingAndIsReportedWhenItIsPaid() {
        node.store.database().run(tx -> Pauses.pause(tx, Pauses.ALL, "ada", ""));
        PaymentResult result = submit("k", "R1").outcome().join();
        assertThat(result.status()).isEqualTo(Status.PDNG);

        node.store.database().run(tx -> Pauses.resume(tx, Pauses.ALL));

        String file = result.id().split("-")[0];
        assertThat(TestNode.outcomes(node.awaitFinal(file))).containsExactly("ACSC");
        await().until(() -> submit("k", "R1").outcome().join().status() == Status.ACSC);
    }

    @Test
    void aStoredPaymentIsKnownByItsIdBeforeIntakeHasReadIt() {
        node.config.steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND", "LATE", "IDEMPOTENCY_CHECK");
        Submission submission = submit("k", "R1");
        String id = submission.stored().join();
        Desk desk = new Desk(node.host());

        PaymentResult waiting = desk.payment("ACME", id).orElseThrow();
        assertThat(waiting.status()).isEqualTo(Status.PDNG);
        assertThat(waiting.payment().reference()).isEqualTo("R1");
        assertThat(desk.payment("ACME", id + "0")).isEmpty();
        assertThat(desk.payment("RIVAL", id)).isEmpty();

        node.install("LATE", 1, exchange -> {});
        assertThat(submission.outcome().join().status()).isEqualTo(Status.ACSC);
    }

    @Test
    void theyAreRefusedUnlessTheProfileAllowsThem() {
        node.config.allowSinglePayments(false);
        assertThatThrownBy(() -> submit("k", "R1")).hasMessageContaining("no single payments");
        assertThat(node.store.count("payment_file")).isZero();
    }

    private static List<ErrorCode> reasons(List<Submission> submissions) {
        return submissions.stream()
                .map(submission -> submission.outcome().join().reason())
                .filter(Objects::nonNull)
                .map(Problem::code)
                .toList();
    }

    private Submission submit(String key, String reference) {
        return singles.submit(ScriptedConfig.CHANNEL, key, payment(reference), null);
    }

    private static SinglePayment payment(String reference) {
        return SinglePayment.fromJson("""
                {"reference": "%s", "debitAccount": "DE02100100100006820101", "creditAccount": "DE77100100100123456789",
                 "amount": 10.50, "currency": "eur"}""".formatted(reference).getBytes(UTF_8));
    }
}
