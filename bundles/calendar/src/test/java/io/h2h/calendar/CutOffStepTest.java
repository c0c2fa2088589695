package io.h2h.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.config.Bank;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.step.FileScope;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutOffStepTest {
    private static final CutOffStep STEP = new CutOffStep();
    private static final Map<String, Object> EURO = Map.of("time", "16:00", "holidays", "TARGET");
    private static final FileScope SCOPE = new FileScope(
            new Bank(
                    "Bank",
                    ZoneId.of("Europe/Berlin"),
                    List.of(),
                    List.of(),
                    List.of(new Bank.IbanRange("DE", "10010010")),
                    Map.of(),
                    Map.of("EUR", "1", "USD", "2"),
                    List.of()),
            new Partner("ACME", "", true, Set.of(SamplePayments.DEBTOR.account()), List.of(), List.of(), List.of()),
            new IntegrationProfile(
                    1, "ACME", "PAYMENT", "any", 1, Map.of(), List.of(), 10, 1, 1, false, false, List.of()),
            "upload");

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "just in time,                 2027-01-04T14:59:59.999Z, 2027-01-04, 2027-01-04",
        "on the stroke,                2027-01-04T15:00:00Z,     2027-01-04, 2027-01-05",
        "late for today only,          2027-01-04T20:00:00Z,     2027-01-05, 2027-01-05",
        "after the bank's midnight,    2027-01-04T23:30:00Z,     2027-01-04, 2027-01-05",
        "dated in the past,            2027-01-06T09:00:00Z,     2027-01-04, 2027-01-06",
        "late on a Friday,             2027-01-08T15:00:00Z,     2027-01-08, 2027-01-11",
        "dated on a Saturday,          2027-01-04T09:00:00Z,     2027-01-09, 2027-01-11",
        "over Easter,                  2027-03-25T15:00:00Z,     2027-03-25, 2027-03-30",
        "over New Year,                2026-12-31T15:00:00Z,     2026-12-31, 2027-01-04",
        "last winter day in time,      2027-03-25T14:30:00Z,     2027-03-25, 2027-03-25",
        "the same hour in summer,      2027-03-30T14:30:00Z,     2027-03-30, 2027-03-31",
        "last summer day late,         2027-10-29T14:30:00Z,     2027-10-29, 2027-11-01",
        "the same hour in winter,      2027-11-01T14:30:00Z,     2027-11-01, 2027-11-01"
    })
    void aPaymentRollsToTheFirstBankingDayForWhichItIsInTime(String name, Instant received, String asked, String paid)
            throws Exception {
        assertThat(outcome(EURO, received, dated(asked))).isEqualTo(paid);
    }

    /** 02:30 does not occur in Berlin on 28 March, and occurs twice on 31 October. */
    @ParameterizedTest
    @CsvSource({
        "2027-03-28T01:29:00Z, 2027-03-28, 2027-03-28",
        "2027-03-28T01:30:00Z, 2027-03-28, 2027-03-29",
        "2027-10-31T00:29:00Z, 2027-10-31, 2027-10-31",
        "2027-10-31T01:10:00Z, 2027-10-31, 2027-11-01"
    })
    void aCutOffInTheChangingHourPassesOnce(Instant received, String asked, String paid) throws Exception {
        assertThat(outcome(Map.of("time", "2:30", "weekend", List.of()), received, dated(asked)))
                .isEqualTo(paid);
    }

    @ParameterizedTest
    @CsvSource({
        "2027-03-12T19:30:00Z, 2027-03-12, 2027-03-12",
        "2027-03-15T19:30:00Z, 2027-03-15, 2027-03-16",
        "2027-11-01T12:00:00Z, 2027-11-25, 2027-11-26"
    })
    void aCurrencyHasItsOwnZoneAndHolidays(Instant received, String asked, String paid) throws Exception {
        Map<String, Object> settings = with(
                "currencies", Map.of("USD", Map.of("time", "15:00", "timeZone", "America/New_York", "holidays", "US")));

        assertThat(outcome(settings, received, dated(asked).withAmount(BigDecimal.ONE, "USD")))
                .isEqualTo(paid);
    }

    @Test
    void theBanksOwnDatesWeekendAndRegionCount() throws Exception {
        Instant early = Instant.parse("2027-01-04T08:00:00Z");

        assertThat(outcome(with("closedOn", List.of("2027-01-05")), early, dated("2027-01-05")))
                .isEqualTo("2027-01-06");
        assertThat(outcome(with("openOn", "2027-03-26"), early, dated("2027-03-26")))
                .isEqualTo("2027-03-26");
        assertThat(outcome(with("weekend", List.of("Friday", "saturday")), early, dated("2027-01-08")))
                .isEqualTo("2027-01-10");
        assertThat(outcome(with("holidays", "DE"), early, dated("2027-01-06"))).isEqualTo("2027-01-06");
        assertThat(outcome(with("holidays", List.of("target", "DE-BY")), early, dated("2027-01-06")))
                .isEqualTo("2027-01-07");
        assertThat(outcome(with("holidays", "GB"), early, dated("2027-12-25"))).isEqualTo("2027-12-29");
    }

    @Test
    void aRejectionNamesTheDateThatWouldDo() throws Exception {
        Instant monday = Instant.parse("2027-01-11T08:00:00Z");

        assertThat(outcome(with("late", "reject"), monday, dated("2027-01-08")))
                .startsWith("VAL_021")
                .endsWith(
                        "it came after the cut-off for 2027-01-08 (16:00, Europe/Berlin); the earliest value date is 2027-01-11.");
        assertThat(outcome(with("late", "reject"), monday, dated("2027-01-09"))).isEqualTo("2027-01-11");
        assertThat(outcome(with("nonBankingDay", "reject"), monday, dated("2027-03-26")))
                .startsWith("VAL_022")
                .endsWith("the next is 2027-03-30.");
    }

    @Test
    void paymentsWithinTheBankCanBeExempt() throws Exception {
        Instant sunday = Instant.parse("2027-01-10T20:00:00Z");
        Payment remittance = dated("2027-01-10");
        Payment internal = remittance.withParties(SamplePayments.DEBTOR, SamplePayments.DEBTOR);

        assertThat(outcome(with("appliesTo", "otherBanks"), sunday, internal)).isEqualTo("2027-01-10");
        assertThat(outcome(with("appliesTo", "otherBanks"), sunday, remittance)).isEqualTo("2027-01-11");
        assertThat(outcome(EURO, sunday, internal)).isEqualTo("2027-01-11");
    }

    @ParameterizedTest
    @CsvSource({
        "time, 4pm",
        "time, 24:00",
        "timeZone, Berlin",
        "holidays, XX",
        "holidays, DE-XX",
        "holidays, ../de",
        "holidays, ''",
        "weekend, sat",
        "closedOn, 24.12.2027",
        "openOn, 2027-02-30",
        "late, drop",
        "cutoff, 16:00"
    })
    void aBadSettingIsRefusedByNameAlsoUnderACurrency(String key, String value) {
        for (Map<String, Object> settings :
                List.of(with(key, value), with("currencies", Map.of("USD", Map.of(key, value))))) {
            assertThatThrownBy(() -> STEP.check(new Settings(settings)))
                    .isInstanceOf(InvalidSetting.class)
                    .hasMessageStartingWith("'" + key + "'");
        }
    }

    private static Map<String, Object> with(String key, Object value) {
        Map<String, Object> settings = new HashMap<>(EURO);
        settings.put(key, value);
        return settings;
    }

    private static Payment dated(String date) {
        return SamplePayments.payment("A", "1.00").withValueDate(LocalDate.parse(date));
    }

    private static String outcome(Map<String, Object> settings, Instant received, Payment payment) throws Exception {
        STEP.check(new Settings(settings));
        PaymentEntry entry = new StepRun()
                .withSettings(settings)
                .withReceivedAt(received)
                .withProperty(FileScope.PROPERTY, SCOPE)
                .callWith(STEP, payment)
                .get(0);
        Problem problem = entry.problem();
        return problem == null ? entry.payment().valueDate().toString() : problem.code() + " " + problem.detail();
    }
}
