package io.h2h.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.testkit.SamplePayments;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessValidateStepTest extends ValidationFixture {
    @Test
    void aBadPaymentIsRejectedAlone() throws Exception {
        assertThat(validateAll(GOOD, to("", "", "EUR"), GOOD))
                .extracting(PaymentEntry::isRejected)
                .containsExactly(false, true, false);
    }

    @Test
    void accountsAndTheBeneficiaryAreRequiredButAReferenceIsNot() throws Exception {
        assertRejected(
                GOOD.withParties(GOOD.debtor().withAccount(" "), GOOD.creditor()), ErrorCode.VAL_001, "debit account");
        assertRejected(to("", "", "EUR"), ErrorCode.VAL_001, "credit account");
        assertRejected(
                GOOD.withParties(GOOD.debtor(), GOOD.creditor().withName(" ")), ErrorCode.VAL_001, "beneficiary name");
        assertPasses(SamplePayments.payment("", "1").withValueDate(TODAY));
    }

    @Test
    void textIsBoundedInCharacters() throws Exception {
        assertPasses(SamplePayments.payment("😀".repeat(35), "1").withValueDate(TODAY));
        assertRejected(SamplePayments.payment("r".repeat(36), "1"), ErrorCode.VAL_013, "longer than 35");
        assertPasses(GOOD.withParties(GOOD.debtor(), GOOD.creditor().withName("n".repeat(140))));
        assertRejected(
                GOOD.withParties(GOOD.debtor(), GOOD.creditor().withName("n".repeat(141))),
                ErrorCode.VAL_013,
                "beneficiary name");
        assertRejected(
                GOOD.withParties(GOOD.debtor().withName("n".repeat(141)), GOOD.creditor()),
                ErrorCode.VAL_013,
                "debtor name");
        assertPasses(GOOD.withNarrative("n".repeat(4_000)));
        assertRejected(GOOD.withNarrative("n".repeat(4_001)), ErrorCode.VAL_013, "narrative");
    }

    @Test
    void valueDatesCountFromTheDayOfReceipt() throws Exception {
        assertPasses(GOOD.withValueDate(TODAY.minusDays(10)));
        assertRejected(GOOD.withValueDate(TODAY.minusDays(11)), ErrorCode.VAL_010, "'2026-12-24' is before 2026-12-25");
        assertPasses(GOOD.withValueDate(TODAY.plusDays(366)));
        assertRejected(GOOD.withValueDate(TODAY.plusDays(367)), ErrorCode.VAL_011, "is after");
        assertRejected(GOOD.withValueDate(Payment.NO_DATE), ErrorCode.VAL_009, "missing");
        run.withSettings(Map.of("maxDaysPast", "36500", "maxDaysAhead", "0"));
        assertPasses(GOOD.withValueDate(TODAY.minusYears(20)));
        assertRejected(GOOD.withValueDate(TODAY.plusDays(1)), ErrorCode.VAL_011, "is after");
    }

    @Test
    void rightsAmountsAndRoutingAreCheckedToo() throws Exception {
        assertRejected(GOOD.withParties(GOOD.creditor(), GOOD.debtor()), ErrorCode.SEC_008, "not one of yours");
        assertRejected(GOOD.withAmount(new BigDecimal("1.005"), "EUR"), ErrorCode.VAL_006, "decimals");
        assertRejected(to("0123456789", "", "NGN"), ErrorCode.VAL_012, "its bank must be given");
    }

    @ParameterizedTest
    @CsvSource({"maxDaysPast,-1", "maxDaysAhead,soon", "maxDayPast,3"})
    void badSettingsAreRefused(String key, String value) {
        assertThatThrownBy(() -> step.check(new Settings(Map.of(key, value))))
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(key);
    }
}
