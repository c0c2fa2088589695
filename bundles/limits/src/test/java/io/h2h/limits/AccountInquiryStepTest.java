package io.h2h.limits;

import static io.h2h.limits.Acme.euros;
import static io.h2h.limits.Acme.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.host.step.StepWaits;
import io.h2h.testkit.SamplePayments;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class AccountInquiryStepTest implements CoreBankingIntegration {
    private static final String UNMAPPED = "9";

    private final AccountInquiryStep step = new AccountInquiryStep();
    private final Map<String, ErrorCode> refusals = new HashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final Set<Thread> lanes = ConcurrentHashMap.newKeySet();

    @Test
    void eachAccountAtThisBankIsAskedAboutOnceOnFewLanes() throws Exception {
        refusals.putAll(Map.of("2", ErrorCode.FIN_003, "3", ErrorCode.FIN_004, "4", ErrorCode.FIN_005));

        assertThat(inquire(to("1"), to("2"), to("2"), to("3"), to("4"), euros(1)))
                .containsExactly("ok", "FIN_003", "FIN_003", "FIN_004", "ok", "ok");
        assertThat(asked).containsExactlyInAnyOrder("0006820101", "1", "2", "3", "4");
        assertThat(lanes).hasSize(2);
    }

    @Test
    void withNoAnswerTheGroupWaitsAndTheNextDoesNotAsk() {
        refusals.put("0006820101", ErrorCode.FIN_007);

        assertThatThrownBy(() -> inquire(euros(1))).isInstanceOf(StepWaits.class);
        assertThatThrownBy(() -> inquire(euros(1))).isInstanceOf(StepWaits.class);
        assertThat(asked).hasSize(1);
    }

    @Test
    void anAnswerOfNoKnownMeaningIsLeftToThePosting() throws Exception {
        refusals.put("2", ErrorCode.FIN_003);

        assertThat(inquire(to(UNMAPPED), to("2"))).containsExactly("ok", "FIN_003");
        assertThat(inquire(to("1"))).containsExactly("ok");
    }

    private List<String> inquire(Payment... payments) throws Exception {
        return verdicts(Acme.run(Map.of("concurrency", "2"))
                .withExtension(CoreBankingIntegration.class, "finacle", this)
                .callWith(step, payments));
    }

    private static Payment to(String coreId) {
        return euros(1).withParties(SamplePayments.DEBTOR, new Party("Ada", "DE0010010010000000000" + coreId, "", ""));
    }

    @Override
    public AccountInfo accountInquiry(String accountId) {
        String id = accountId.replace("000000000", "");
        asked.add(id);
        lanes.add(Thread.currentThread());
        if (id.equals(UNMAPPED)) {
            throw new GatewayException(
                    ErrorCode.FIN_007, "No balance.", new GatewayException(ErrorCode.FIN_005, "Refused."));
        }
        if (refusals.containsKey(id)) {
            throw new GatewayException(refusals.get(id), "Refused.");
        }
        return new AccountInfo(accountId, "EUR", BigDecimal.ZERO);
    }

    @Override
    public PostingOutcome postPayment(Posting posting) {
        throw new AssertionError("An inquiry posts nothing");
    }

    @Override
    public int maxConcurrency() {
        return 64;
    }
}
