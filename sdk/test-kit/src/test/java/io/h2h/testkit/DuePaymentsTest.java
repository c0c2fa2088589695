package io.h2h.testkit;

import static io.h2h.testkit.SamplePayments.payment;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.step.StepContext;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuePaymentsTest {
    private final ScriptedCore core = new ScriptedCore();

    @ParameterizedTest
    @CsvSource({
        "posted, ACSC T1",
        "refused, RJCT FIN_001",
        "unreachable, PDNG FIN_007",
        "silent, PDNG FIN_006",
        "nonsense, PDNG FIN_006",
        "throwing, PDNG FIN_006"
    })
    void eachOutcomeBecomesAStatus(String behaviour, String expected) {
        DuePayments due = new DuePayments(payment(behaviour, "1.00"));

        due.sendThrough(core);

        PaymentResult result = due.results().get(0);
        Object detail = result.reason() == null
                ? result.coreReference()
                : result.reason().code();
        assertThat(result.status() + " " + detail).isEqualTo(expected);
    }

    @Test
    void aStepThatSendsTwicePostsOnce() throws Exception {
        Processor step = exchange -> {
            CoreBankingIntegration provider = StepContext.of(exchange).extension(CoreBankingIntegration.class, "core");
            Postings.of(exchange).sendThrough(provider);
            Postings.of(exchange).sendThrough(provider);
        };

        List<PaymentResult> results = new StepRun()
                .withExtension(CoreBankingIntegration.class, "core", core)
                .post(step, payment("posted", "1.00"), payment("silent", "2.00"));

        assertThat(results).extracting(PaymentResult::id).containsExactly("TESTFILE-1", "TESTFILE-2");
        assertThat(core.seen).extracting(Posting::paymentId).containsExactly("TESTFILE-1", "TESTFILE-2");
        assertThat(core.seen.get(0).debitAccountId()).isEqualTo(SamplePayments.DEBTOR.account());
        assertThat(core.seen.get(0).creditAccountId()).isEqualTo(SamplePayments.CREDITOR.account());
    }

    @Test
    void aBatchThatIsSplitEndsInSinglePayments() {
        DuePayments due = new DuePayments(
                payment("posted", "1.00"),
                payment("refused", "1.00"),
                payment("posted", "1.00"),
                payment("posted", "1.00"));

        due.sendThrough(core, new BatchBooking(true, 10));

        assertThat(due.results()).extracting(PaymentResult::coreReference).containsExactly("T1", "", "B1", "B1");
        assertThat(core.seen).hasSize(2);
    }

    /** Behaves as each payment's reference says. */
    private static final class ScriptedCore implements CoreBankingIntegration {
        private final List<Posting> seen = new ArrayList<>();

        @Override
        public PostingOutcome postPayment(Posting posting) {
            seen.add(posting);
            return switch (posting.payment().reference()) {
                case "posted" -> new PostingOutcome.Posted("T1");
                case "refused" -> new PostingOutcome.Rejected(new Problem(ErrorCode.FIN_001, "No funds."));
                case "unreachable" -> new PostingOutcome.NotSent("Connection refused");
                case "silent" -> new PostingOutcome.InDoubt("No reply");
                case "nonsense" -> null;
                default -> throw new IllegalStateException("Broken");
            };
        }

        @Override
        public int maxBatchCredits() {
            return 4;
        }

        @Override
        public BatchOutcome postBatch(PostingBatch batch) {
            return batch.credits().stream()
                            .allMatch(credit -> credit.payment().reference().equals("posted"))
                    ? new BatchOutcome.Whole(new PostingOutcome.Posted("B1"))
                    : new BatchOutcome.Split("A credit is refused.");
        }

        @Override
        public AccountInfo accountInquiry(String accountId) {
            throw new GatewayException(ErrorCode.FIN_004, "No such account.");
        }

        @Override
        public int maxConcurrency() {
            return 1;
        }
    }
}
