package io.h2h.core;

import static io.h2h.core.TestNode.outcomes;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.report.Report;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.host.config.Phase;
import io.h2h.testkit.SamplePayments;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A release lifts all of a payment's holds, so its reason must tell of each. */
class HoldsTest {
    private static final Problem EQUAL = new Problem(ErrorCode.IDEM_003, "It equals another.");
    private static final Problem LARGE = new Problem(ErrorCode.VAL_016, "Large.");

    @RegisterExtension
    final TestNode node = new TestNode();

    @Test
    void aHoldInScreeningIsStoredBesideThatOfIntake() throws IOException {
        node.config.steps(Phase.SCREENING, "LIMIT");
        node.install("LIMIT", 1, exchange -> PaymentGroup.of(exchange).open().forEach(entry -> entry.hold(LARGE)));

        Report report = node.awaitFinal(node.send("pay A 1", "pay A 1 " + ScriptedFile.TODAY.plusDays(1)));

        assertThat(outcomes(report)).containsExactly("PDNG VAL_016", "PDNG IDEM_003");
        assertThat(report.payments())
                .last()
                .extracting(result -> requireNonNull(result.reason()).detail())
                .asString()
                .endsWith("but for its value date. Also VAL_016: Large.");
    }

    @Test
    void aRepeatedReasonIsGivenOnce() {
        Problem stored = held(EQUAL, LARGE, EQUAL, LARGE);

        assertThat(stored).isEqualTo(new Problem(ErrorCode.IDEM_003, "It equals another. Also VAL_016: Large."));
        assertThat(held(stored, LARGE, EQUAL)).isEqualTo(stored);
    }

    @Test
    void longReasonsMakeRoomForTheOthers() {
        Problem stored = held(new Problem(ErrorCode.VAL_016, "a".repeat(600)), EQUAL);

        assertThat(held(stored, new Problem(ErrorCode.FIN_006, "b".repeat(600)), LARGE)
                        .detail())
                .matches("a{200,}\\.{3} Also IDEM_003: It equals another\\. Also FIN_006: b{200,}\\.{3}"
                        + " Also VAL_016: Large\\.");
    }

    @Test
    void reasonsWithNoRoomAreCounted() {
        Problem stored = EQUAL;
        for (int i = 1; i < 1000; i++) {
            stored = held(stored, new Problem(ErrorCode.VAL_016, "Limit " + i + " " + "x".repeat(600)));
        }

        assertThat(stored.detail())
                .startsWith(EQUAL.detail())
                .contains("Limit 1 x", "Limit 5 x")
                .endsWith("... Further holds: 994.");
    }

    @Test
    void aRejectionStandsAlone() {
        Problem embargo = new Problem(ErrorCode.VAL_015, "Embargo.");
        PaymentEntry entry = entry();
        entry.hold(EQUAL);
        entry.reject(embargo);
        entry.hold(LARGE);

        assertThat(entry.problem()).isEqualTo(embargo);
    }

    private static Problem held(Problem... reasons) {
        PaymentEntry entry = entry();
        for (Problem reason : reasons) {
            entry.hold(reason);
        }
        return requireNonNull(entry.problem());
    }

    private static PaymentEntry entry() {
        return new PaymentEntry("F", 0, SamplePayments.payment("A", "1.00"));
    }
}
