package io.h2h.core;

import static io.h2h.core.TestNode.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.report.Report;
import io.h2h.api.step.PaymentGroup;
import io.h2h.host.config.Phase;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueDateTest {
    @RegisterExtension
    final TestNode node = new TestNode();

    /** In Berlin, 28 March has 23 hours and 31 October has 25. */
    @ParameterizedTest
    @CsvSource({
        "2027-03-28T00:00:00Z, 2027-03-29, 2027-03-28T22:00:00Z, 22",
        "2027-10-31T00:00:00Z, 2027-11-01, 2027-10-31T23:00:00Z, 23"
    })
    void aPaymentWaitsForTheBanksMidnightOverAChangeOfClocksAndARestart(
            Instant received, LocalDate date, Instant midnight, int hours) throws Exception {
        node.freezeClockAt(received);
        String id = node.send("pay A 1.00 " + date);
        assertThat(outcomes(node.awaitFinal(id))).containsExactly("PDNG VAL_017");
        assertThat(node.store.count("work WHERE round(extract(epoch FROM due_at - now()) / 3600) = " + hours))
                .isOne();

        node.stop();
        node.freezeClockAt(midnight.minusSeconds(30));
        node.skipWaits();
        node.start(true);
        TestNode.await().until(() -> node.store.count("work WHERE token IS NULL AND due_at > now()") == 1);
        assertThat(node.core.requests()).isEmpty();

        node.freezeClockAt(midnight);
        node.skipWaits();
        assertThat(outcomes(node.awaitReport(id, Report.Kind.UPDATE))).containsExactly("ACSC");
        assertThat(node.core.requests()).hasSize(1);
    }

    @Test
    void thePartnerIsToldANewDateAndTheKeyStaysThatOfTheOld() throws Exception {
        LocalDate monday = LocalDate.of(2027, 1, 11);
        node.config.steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND", "ROLL", "IDEMPOTENCY_CHECK");
        node.install(
                "ROLL",
                1,
                exchange -> PaymentGroup.of(exchange)
                        .open()
                        .forEach(entry -> entry.amend(entry.payment().withValueDate(monday))));
        node.freezeClockAt(Instant.parse("2027-01-08T17:00:00Z"));

        String id = node.send("pay A 1.00 2027-01-08");

        assertThat(reasonIn(node.awaitFinal(id))).isEqualTo("It will be paid on 2027-01-11, not on 2027-01-08.");
        assertThat(outcomes(node.awaitFinal(node.send("id 2", "pay A 1.00 " + monday, "pay A 1.00 2027-01-08"))))
                .containsExactly("PDNG IDEM_003", "RJCT IDEM_002");
        node.freezeClockAt(Instant.parse("2027-01-11T08:00:00Z"));
        node.skipWaits();
        Report update = node.awaitReport(id, Report.Kind.UPDATE);
        assertThat(outcomes(update)).containsExactly("ACSC VAL_023");
        assertThat(reasonIn(update)).isEqualTo("Its value date is 2027-01-11, not 2027-01-08.");
        assertThat(node.core.requests().get(0).payment().valueDate()).isEqualTo(monday);
    }

    private static String reasonIn(Report report) {
        return report.payments().iterator().next().reason().detail();
    }
}
