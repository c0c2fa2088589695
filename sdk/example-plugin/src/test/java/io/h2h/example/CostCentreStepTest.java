package io.h2h.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostCentreStepTest {
    private final CostCentreStep step = new CostCentreStep();
    private final StepRun run = new StepRun().withSettings(Map.of("costCentres", Map.of("CC-4711", "Marketing")));

    @ParameterizedTest
    @CsvSource({
        "INV-1/CC-4711, Flyers, Marketing / Flyers",
        "INV-1, Flyers CC-4711., Marketing / Flyers CC-4711.",
        "CC-4711, CC-4711, Marketing / CC-4711",
        "CC-4711, '', Marketing"
    })
    void putsTheBookingTextFirst(String reference, String narrative, String booked) throws Exception {
        PaymentEntry entry = call(reference, narrative);

        assertThat(entry.payment()).isEqualTo(entry.submitted().withNarrative(booked));
        assertThat(entry.problem()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"CC-47110, Flyers, cost centre 'CC-47110' is not known", "CC-4711, Flyers CC-1, several cost centres"})
    void holdsWhatItCannotBook(String reference, String narrative, String reason) throws Exception {
        PaymentEntry entry = call(reference, narrative);

        assertThat(entry.isHeld()).isTrue();
        assertThat(entry.problem().detail()).startsWith("Line 2: ").contains(reason);
        assertThat(entry.payment()).isEqualTo(entry.submitted());
    }

    @Test
    void neverCutsANarrative() throws Exception {
        assertThat(call("CC-4711", "x".repeat(128)).payment().narrative()).hasSize(140);
        assertThat(call("CC-4711", "x".repeat(129)).isHeld()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Salary", "ACC-4711", "CC-4711A", "CC-", ""})
    void withNoSettingsPassesAPaymentThatNamesNoCostCentre(String narrative) throws Exception {
        run.withSettings(Map.of());

        PaymentEntry entry = call("INV-1", narrative);

        assertThat(entry.payment()).isSameAs(entry.submitted());
        assertThat(entry.problem()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "costCenters, CC-1, Sales, is not known; use costCentres",
        "costCentres, 4711, Sales, must be CC- and digits",
        "costCentres, CC-1, '', needs a booking text"
    })
    void refusesBadSettings(String key, String centre, String text, String complaint) {
        Settings settings = new Settings(Map.of(key, Map.of(centre, text)));

        assertThatThrownBy(() -> step.check(settings))
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(complaint);
    }

    private PaymentEntry call(String reference, String narrative) throws Exception {
        return run.callWith(step, SamplePayments.payment(reference, "10.00").withNarrative(narrative))
                .get(0);
    }
}
