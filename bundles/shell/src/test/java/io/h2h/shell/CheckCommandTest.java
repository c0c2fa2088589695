package io.h2h.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.CheckResult;
import io.h2h.testkit.SamplePayments;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.support.CommandException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest extends ConsoleFixture {
    private static final Payment PAYMENT =
            SamplePayments.payment("GOOD", "10.5").withValueDate(LocalDate.of(2027, 1, 4));
    private static final PaymentResult GOOD = new PaymentResult("1", PAYMENT, Status.PDNG, null, "");
    private static final PaymentResult BAD = new PaymentResult(
            "2",
            SamplePayments.payment("BAD", "1.005").withValueDate(Payment.NO_DATE),
            Status.RJCT,
            new Problem(ErrorCode.VAL_009, "No date."),
            "");

    @BeforeEach
    void aFileOfTwoPayments() throws IOException {
        Files.writeString(folder.resolve("pay.csv"), "rows");
        gateway.payments = List.of(GOOD, BAD);
        gateway.result = new CheckResult(null, 2, Map.of("EUR", new BigDecimal("11.505")));
    }

    @Test
    void jsonHoldsTheVerdictAndEveryPayment() throws Exception {
        assertThat(json("h2h:check --partner ACME --json pay.csv")).isEqualTo(parse("""
                {"verdict": "ACCEPT", "reason": null, "count": 2, "totals": {"EUR": "11.505"}, "payments": [
                 {"reference": "GOOD", "debitAccount": "DE02100100100006820101", "creditAccount": "DE89370400440532013000",
                  "beneficiaryName": "Ada Example", "amount": "10.50", "currency": "EUR", "valueDate": "2027-01-04",
                  "narrative": "Salary", "reason": null},
                 {"reference": "BAD", "debitAccount": "DE02100100100006820101", "creditAccount": "DE89370400440532013000",
                  "beneficiaryName": "Ada Example", "amount": "1.005", "currency": "EUR", "valueDate": null,
                  "narrative": "Salary", "reason": "DT01 No date. Mend it and resend this payment."}]}
                """));
        assertThat(gateway.calls).containsExactly("check ACME PAYMENT pay.csv");
    }

    @Test
    void paymentsLeaveWhileTheFileIsStillBeingRead() throws Exception {
        gateway.payments = Collections.nCopies(5_000, GOOD);
        int[] printedEarly = {0};
        gateway.afterPayments = () -> printedEarly[0] = output.size();
        assertThat(json("h2h:check --partner ACME --json pay.csv").get("payments"))
                .hasSize(5_000);
        assertThat(output.size() - printedEarly[0]).isLessThan(32_000);
    }

    @Test
    void theSummaryListsOnlyWhatWouldNotBePaid() throws Exception {
        assertThat(run("h2h:check --partner ACME --name x.xml --fail-on-reject pay.csv"))
                .contains("ACCEPT", "11.505 EUR", "BAD", "DT01 No date.")
                .doesNotContain("GOOD");
        assertThat(gateway.calls).containsExactly("check ACME PAYMENT x.xml");
    }

    @Test
    void theSummaryCountsWhatItHasNoRoomToList() throws Exception {
        gateway.payments = Collections.nCopies(1_002, BAD);
        assertThat(run("h2h:check --partner ACME pay.csv"))
                .containsPattern("Refused +\\| 1002")
                .contains("and 2 more");
    }

    @Test
    void aRejectedFileFailsTheCommandOnlyWhenAsked() throws Exception {
        gateway.result = new CheckResult(new Problem(ErrorCode.FILE_007, "The sum is 3."), 2, Map.of());
        JsonNode verdict = json("h2h:check --partner ACME --json pay.csv");
        assertThat(verdict.get("verdict").asText()).isEqualTo("REJECT");
        assertThat(verdict.get("reason").asText()).startsWith("AM16 The sum is 3.");
        assertThatThrownBy(() -> run("h2h:check --partner ACME --json --fail-on-reject pay.csv"))
                .isInstanceOfSatisfying(
                        CommandException.class,
                        failure -> assertThat(failure.getNiceHelp()).isEmpty());
        assertThat(parse(output.toString(UTF_8))).isEqualTo(verdict);
    }

    @Test
    void aMissingStepIsAnErrorAndNoVerdict() {
        gateway.payments = List.of();
        gateway.afterPayments = () -> {
            throw new GatewayException(ErrorCode.SYS_001, "Step X is not installed.");
        };
        assertFails("h2h:check --partner ACME --json pay.csv", "SYS_001 Step X is not installed.");
        assertThat(output.size()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "7,EUR,7.00",
        "7.500,EUR,7.50",
        "1E+3,JPY,1000",
        "7.5,BHD,7.500",
        "7.10,???,7.10",
        "1E+999999,EUR,1E+999999"
    })
    void amountsAreExactWithTheCurrencysDigits(BigDecimal amount, String currency, String shown) {
        assertThat(Wording.amount(amount, currency)).isEqualTo(shown);
    }
}
