package io.h2h.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.host.step.CoreProviders;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A core that answers inquiries as a test tells it to. */
final class ScriptedCore implements CoreBankingIntegration, CoreProviders {
    final List<String> asked = new ArrayList<>();
    Function<Posting, InquiryOutcome> answer = posting -> new InquiryOutcome.NotFound();

    @Override
    public InquiryOutcome postingInquiry(Posting posting) {
        asked.add(posting.paymentId());
        return answer.apply(posting);
    }

    @Override
    public InquiryOutcome batchInquiry(Posting credit, String batchId) {
        asked.add(credit.paymentId() + " in " + batchId);
        return answer.apply(credit);
    }

    @Override
    public PostingOutcome postPayment(Posting posting) {
        throw new AssertionError("Reviews never post");
    }

    @Override
    public AccountInfo accountInquiry(String accountId) {
        throw new AssertionError("Reviews need no balance");
    }

    @Override
    public int maxConcurrency() {
        return 1;
    }

    @Override
    public <T> T call(String provider, String partnerId, Function<CoreBankingIntegration, T> use) {
        assertThat(List.of(provider, partnerId)).containsExactly("core", "ACME");
        return use.apply(this);
    }
}
