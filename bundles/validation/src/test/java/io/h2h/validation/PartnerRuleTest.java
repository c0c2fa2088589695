package io.h2h.validation;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.config.ValidationRule;
import io.h2h.host.config.ValidationRule.Field;
import io.h2h.testkit.SamplePayments;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartnerRuleTest extends ValidationFixture {
    private static ValidationRule text(
            Field field, boolean required, String pattern, Integer maxLength, String... oneOf) {
        return new ValidationRule(field, required, pattern, maxLength, List.of(oneOf), null, null, null, false, null);
    }

    private static ValidationRule euros(String min, String max, boolean hold, String message) {
        return new ValidationRule(
                Field.AMOUNT,
                false,
                null,
                null,
                List.of(),
                new BigDecimal(min),
                new BigDecimal(max),
                "EUR",
                hold,
                message);
    }

    @Test
    void onlyRequiredMindsAnEmptyField() throws Exception {
        rules = List.of(text(Field.NARRATIVE, false, "X+", 3, "X"));
        assertPasses(GOOD.withNarrative(""));
        rules = List.of(text(Field.REFERENCE, true, null, null));
        assertRejected(
                SamplePayments.payment("NOTPROVIDED", "1").withValueDate(TODAY),
                ErrorCode.VAL_001,
                "the reference is missing");
    }

    @Test
    void aPatternAndALengthAreForTheWholeValue() throws Exception {
        rules = List.of(text(Field.NARRATIVE, false, "PO\\d+", 5));
        assertPasses(GOOD.withNarrative("PO123"));
        assertRejected(GOOD.withNarrative("PO1x"), ErrorCode.VAL_013, "narrative 'PO1x' does not have the agreed form");
        assertRejected(GOOD.withNarrative("PO1234"), ErrorCode.VAL_013, "longer than 5");
    }

    @Test
    void aPatternThatWouldBacktrackForEverStillAnswers() throws Exception {
        rules = List.of(text(Field.NARRATIVE, false, "(.*a){20}", null));
        assertRejected(GOOD.withNarrative("a".repeat(3_000) + "!"), ErrorCode.VAL_013, "agreed form");
    }

    @Test
    void aPatternThatCannotBeUsedLetsNothingThrough() throws Exception {
        rules = List.of(text(Field.NARRATIVE, false, "(?!x).*", null));
        assertRejected(GOOD, ErrorCode.SYS_003, "pattern that cannot be used");
    }

    @Test
    void allowedAccountsAndAmountsCompareByValue() throws Exception {
        rules = List.of(
                text(Field.CREDIT_ACCOUNT, false, null, null, "de89 3704 0044 0532 0130 00"),
                text(Field.AMOUNT, false, null, null, "10.5", "100"));
        assertPasses(GOOD);
        assertPasses(GOOD.withAmount(new BigDecimal("100.00"), "EUR"));
        assertRejected(GOOD.withAmount(new BigDecimal("10.00"), "EUR"), ErrorCode.VAL_013, "agreed values");
        assertRejected(to("NO9386011117947", "", "EUR"), ErrorCode.VAL_013, "agreed values");
    }

    @Test
    void aRangeIncludesItsEndsAndKeepsToItsCurrency() throws Exception {
        rules = List.of(euros("10.50", "20", false, null));
        assertPasses(GOOD);
        assertPasses(GOOD.withAmount(new BigDecimal("20.00"), "EUR"));
        assertPasses(GOOD.withAmount(new BigDecimal("99"), "NGN"));
        assertRejected(GOOD.withAmount(new BigDecimal("10.49"), "EUR"), ErrorCode.VAL_018, "below the agreed 10.50");
        assertRejected(GOOD.withAmount(new BigDecimal("20.01"), "EUR"), ErrorCode.VAL_014, "above the agreed 20");
    }

    @Test
    void aHeldPaymentIsNeverAskedForAgain() throws Exception {
        rules = List.of(euros("0", "10", true, "Large payments are reviewed."));
        PaymentEntry entry = validate(GOOD);
        assertThat(entry.isHeld()).isTrue();
        assertThat(entry.problem().sentence()).isEqualTo("Line 2: Large payments are reviewed. Do not send it again.");
    }

    @Test
    void aRejectionBeatsAnEarlierHold() throws Exception {
        rules = List.of(euros("0", "10", true, null), euros("0", "5", false, "Too much."));
        assertRejected(GOOD, ErrorCode.VAL_014, "Too much.");
    }
}
