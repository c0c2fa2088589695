package io.h2h.core;

import static io.h2h.core.ScriptedFile.TODAY;
import static io.h2h.core.TestNode.await;
import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.core.partner.Canceller;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.FileState;
import io.h2h.host.partner.Cancellation;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.PaymentTables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CancellationTest {
    private static final String LATER = " 1.00 " + TODAY.plusDays(3);

    @RegisterExtension
    final TestNode node = new TestNode();

    private Canceller canceller;

    @BeforeEach
    void open() {
        canceller = new Canceller(node.store.database(), node.host(), false);
    }

    @Test
    void aWaitingPaymentIsCancelledOnceThePartnerIsToldAndItsKeyIsFree() throws Exception {
        String id = node.send("pay A" + LATER, "pay B" + LATER);
        node.awaitFinal(id);

        assertThat(canceller.cancelPayment("ACME", id + "-2")).contains(new Cancellation(1, 0, 0, 0));
        assertThat(canceller.cancelPayment("ACME", id + "-2")).contains(new Cancellation(0, 1, 0, 0));

        assertThat(outcomes(node.awaitReport(id, Report.Kind.UPDATE))).containsExactly("PDNG VAL_017", "RJCT VAL_020");
        assertThat(node.events(id, "PAYMENTS_CANCELLED"))
                .containsExactly("By partner ACME: payment " + id + "-2. Cancelled: 1.");
        assertThat(outcomes(node.awaitFinal(node.send("pay B" + LATER, "pay A" + LATER))))
                .containsExactly("PDNG VAL_017", "RJCT IDEM_002");
    }

    @Test
    void aWholeFileLosesOnlyWhatIsUnsent() throws Exception {
        String id = node.send("pay A 1.00", "pay B" + LATER, "pay C 0.00", "pay D" + LATER);
        node.awaitFinal(id);

        assertThat(canceller.cancel(id, "Asked by phone.", "olga")).isEqualTo(new Cancellation(2, 0, 1, 1));

        assertThat(outcomes(node.awaitReport(id, Report.Kind.UPDATE)))
                .containsExactly("ACSC", "RJCT VAL_020", "RJCT VAL_005", "RJCT VAL_020");
        assertThat(node.trace(id).file().state()).isEqualTo(FileState.COMPLETED);
        assertThat(node.events(id, "PAYMENTS_CANCELLED").get(0))
                .startsWith("By olga")
                .endsWith("Asked by phone.");
    }

    @Test
    void nothingIsCancelledForAnotherPartnerOrOnARestoredDatabase() throws Exception {
        String id = node.send("pay A" + LATER);
        node.awaitFinal(id);

        assertThat(canceller.cancelFile("RIVAL", id)).isEmpty();
        assertThat(canceller.cancelPayment("RIVAL", id + "-1")).isEmpty();
        assertThat(canceller.cancelPayment("ACME", id + "-2")).isEmpty();
        assertThat(canceller.cancelPayment("ACME", id)).isEmpty();
        node.store.update("UPDATE trusted_database_identity SET timeline = '000000FF'");
        assertThatThrownBy(() -> canceller.cancelFile("ACME", id)).hasMessageContaining("FIN_010");
        assertThat(results(id).get(0).status()).isEqualTo(Status.PDNG);
    }

    @Test
    void aHoldIsCancelledUnlessTheCoreMayHavePostedIt() throws Exception {
        node.config.steps(Phase.SCREENING, "HOLD");
        node.install("HOLD", 1, exchange -> {
            List<PaymentEntry> entries = PaymentGroup.of(exchange).all();
            entries.get(0).hold(new Problem(ErrorCode.VAL_016, "Large."));
            entries.get(1).hold(new Problem(ErrorCode.FIN_006, "Disputed."));
        });
        String id = node.send(ScriptedFile.payments(2));
        node.awaitFinal(id);

        assertThat(canceller.cancelFile("ACME", id)).contains(new Cancellation(1, 0, 0, 1));
    }

    @Test
    void aPaymentCancelledAfterItWasReadAsDueIsNotSentAndTheRestOfItsGroupIs() throws Exception {
        node.config.batchSize(3);
        node.replace("POST", 2, exchange -> {
            canceller.cancel(StepContext.of(exchange).fileId() + "-2", "", "olga");
            Postings.of(exchange).sendThrough(node.core);
        });

        String id = node.send(ScriptedFile.payments(3));

        assertThat(outcomes(node.awaitFinal(id))).containsExactly("ACSC", "RJCT VAL_020", "ACSC");
        assertThat(node.core.references()).containsExactlyInAnyOrder("R0", "R2");
        assertThat(node.events(id, "RETRY_MESSAGE")).isEmpty();
    }

    @Test
    void aCancellationDuringScreeningBeatsTheVerdict() throws Exception {
        node.config.steps(Phase.SCREENING, "HOLD");
        node.install("HOLD", 1, exchange -> {
            PaymentEntry first = PaymentGroup.of(exchange).all().get(0);
            canceller.cancel(first.id(), "", "olga");
            first.hold(new Problem(ErrorCode.VAL_016, "Large."));
        });

        String id = node.send(ScriptedFile.payments(2));

        assertThat(outcomes(node.awaitFinal(id))).containsExactly("RJCT VAL_020", "ACSC");
        assertThat(node.events(id, "RETRY_MESSAGE")).isEmpty();
    }

    /** Each round starts cancelling from the far end as the first request reaches the core, so the two always meet. */
    @Test
    void ofACancellationAndAPostingExactlyOneWins() throws Exception {
        int size = 30;
        node.config.batchSize(size / 2);
        node.startPeer();
        List<String> cancelled = new ArrayList<>();
        List<String> files = new ArrayList<>();
        for (int round = 0; round < Integer.getInteger("h2h.rounds", 20); round++) {
            Semaphore posting = new Semaphore(0);
            CompletableFuture<Boolean> cancelling = new CompletableFuture<>();
            String prefix = "R" + round + "-";
            node.core.answer(request -> {
                if (request.payment().reference().startsWith(prefix)) {
                    posting.release();
                    cancelling.join();
                }
                return ScriptedCore.POSTED;
            });
            String id = node.send(ScriptedFile.payments(prefix, size));
            files.add(id);
            posting.acquire();
            for (int position = size - 1; position >= 0; position--) {
                String payment = PaymentEntry.id(id, position);
                if (canceller.cancelPayment("ACME", payment).orElseThrow().cancelled() == 1) {
                    cancelled.add(payment);
                }
                cancelling.complete(true);
            }
        }

        await().until(() -> node.store.count("payment_file WHERE state <> 'COMPLETED'") == 0);
        List<PaymentResult> all =
                files.stream().flatMap(id -> results(id).stream()).toList();
        assertThat(idsOf(all, Status.RJCT)).isNotEmpty().containsExactlyInAnyOrderElementsOf(cancelled);
        assertThat(node.core.requests())
                .extracting(request -> request.paymentId())
                .hasSize(all.size() - cancelled.size())
                .containsExactlyInAnyOrderElementsOf(idsOf(all, Status.ACSC));
        assertThat(node.store.count("audit_event WHERE event = 'RETRY_MESSAGE'"))
                .isZero();
    }

    private static List<String> idsOf(List<PaymentResult> results, Status status) {
        return results.stream()
                .filter(result -> result.status() == status)
                .map(PaymentResult::id)
                .toList();
    }

    private List<PaymentResult> results(String id) {
        List<PaymentResult> results = new ArrayList<>();
        node.store
                .database()
                .run(tx -> PaymentTables.results(tx, FileIds.parse(id).orElseThrow())
                        .forEach(results::add));
        return results;
    }
}
