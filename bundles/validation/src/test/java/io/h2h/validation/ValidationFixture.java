package io.h2h.validation;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.config.Bank;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.ValidationRule;
import io.h2h.host.step.FileScope;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A bank, a partner and a profile to validate payments under. */
abstract class ValidationFixture {
    static final LocalDate TODAY = LocalDate.of(2027, 1, 4);
    static final Payment GOOD = SamplePayments.payment("SAL-1", "10.50").withValueDate(TODAY);

    final StepRun run = new StepRun().withReceivedAt(TODAY.atStartOfDay().toInstant(ZoneOffset.UTC));
    final BusinessValidateStep step = new BusinessValidateStep();
    List<ValidationRule> rules = List.of();
    boolean ownBankOnly;

    static Payment to(String account, String bank, String currency) {
        return GOOD.withParties(GOOD.debtor(), new Party("Ada", account, bank, ""))
                .withAmount(GOOD.amount(), currency);
    }

    List<PaymentEntry> validateAll(Payment... payments) throws Exception {
        Bank bank = new Bank(
                "Bank",
                ZoneOffset.UTC,
                List.of("PBNKDEFF"),
                List.of("10010010", "011"),
                List.of(new Bank.IbanRange("DE", "10010010")),
                Map.of(),
                Map.of("EUR", "91", "NGN", "92"),
                List.of());
        IntegrationProfile profile = new IntegrationProfile(
                1, "ACME", "PAYMENT", "any", 1, Map.of(), rules, 1000, 64, 10, ownBankOnly, false, List.of());
        Partner partner = new Partner(
                "ACME", "Acme", true, Set.of(GOOD.debtor().account()), List.of(), List.of(), List.of(profile));
        return run.withProperty(FileScope.PROPERTY, new FileScope(bank, partner, profile, "drop"))
                .callWith(step, payments);
    }

    PaymentEntry validate(Payment payment) throws Exception {
        return validateAll(payment).get(0);
    }

    void assertPasses(Payment payment) throws Exception {
        assertThat(validate(payment).problem()).isNull();
    }

    void assertRejected(Payment payment, ErrorCode code, String words) throws Exception {
        PaymentEntry entry = validate(payment);
        assertThat(entry.isRejected()).isTrue();
        assertThat(entry.problem().code()).isEqualTo(code);
        assertThat(entry.problem().detail()).startsWith("Line 2: ").contains(words);
        assertThat(entry.payment()).isSameAs(payment);
    }
}
