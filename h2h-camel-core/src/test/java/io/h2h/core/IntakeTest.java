package io.h2h.core;

import static io.h2h.core.TestNode.outcomes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.format.PaymentSource;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.FileState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntakeTest {
    @RegisterExtension
    final TestNode node = new TestNode();

    @Test
    void aFileWhoseSignatureIsNeverProvenCommitsNothing() throws IOException {
        node.install("PGP_DECRYPT", 2, exchange -> ScriptedFile.decrypt(exchange, () -> {}));
        String file = node.send(ScriptedFile.payments(15));
        assertThat(node.awaitWaiting(file).detail()).contains("PGP_DECRYPT", "did not prove the signature");
        assertNothingIsKept();
    }

    @Test
    void aWrongSignatureAfterManyGoodGroupsCommitsNothing() throws IOException {
        refuseSignatures();
        assertRejected(node.send(ScriptedFile.payments(15)), ErrorCode.SEC_004);
    }

    @Test
    void aSecurityErrorWinsOverAParseError() throws IOException {
        assertRejected(node.send("pay A 1", "nonsense", "pay B 1"), ErrorCode.FILE_001);
        refuseSignatures();
        assertRejected(node.send("pay A 1", "nonsense", "pay B 1"), ErrorCode.SEC_004);
    }

    @Test
    void aSecurityErrorWinsOverAReaderThatCrashes() throws IOException {
        refuseSignatures();
        assertRejected(node.send("pay A not-a-number", "pay B 1"), ErrorCode.SEC_004);
    }

    @Test
    void aReaderCannotHideAWrongSignature() throws IOException {
        refuseSignatures();
        List<RuntimeException> hidden = new ArrayList<>();
        node.install("TRANSFORM_INBOUND", 2, exchange -> {
            ScriptedFile.transform(exchange);
            PaymentSource honest = (PaymentSource) exchange.getIn().getBody();
            exchange.getIn().setBody((PaymentSource) sink -> {
                try {
                    honest.readInto(sink);
                } catch (RuntimeException e) {
                    hidden.add(e);
                }
            });
        });
        assertRejected(node.send(ScriptedFile.payments(3)), ErrorCode.SEC_004);
        assertThat(hidden).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "file 3 3;pay A 1;pay B 2,                     FILE_006, declares 3 payments but holds 2",
        "file 2 3.01;pay A 1;pay B 2,                  FILE_007, 3.01 but its amounts add up to 3",
        "file 2 3;batch 2 1;pay A 1;batch 1 2;pay B 2, FILE_008, declares 2 payments but holds 1",
        "file 2 3;batch 1 1;pay A 1;batch 1 9;pay B 2, FILE_009, 9 but its amounts add up to 2",
        "id EMPTY,                                     FILE_004, no payments"
    })
    void wrongTotalsRejectTheFileWithBothFigures(String lines, ErrorCode code, String detail) throws IOException {
        assertThat(assertRejected(node.send(lines.split(";")), code).detail()).contains(detail);
    }

    @Test
    void totalsAreComparedByValueAndCountRejectedPayments() throws IOException {
        String file = node.send("file 3 0.300", "batch 2 0.1", "pay A 0.10", "pay B 0", "batch 1 0.2", "remit C 0.20");
        Report report = node.awaitFinal(file);
        assertThat(outcomes(report)).containsExactly("ACSC", "RJCT VAL_005", "ACSP");
        assertThat(report.status()).isEqualTo(Status.PART);
        assertThat(node.reports(file)).extracting(Report::status).containsExactly(Status.RCVD, Status.PART);
    }

    @ParameterizedTest
    @CsvSource({"id M1;pay A 1, id M1;pay B 2", "pay A 1, pay A 1"})
    void aRepeatedMessageIdOrContentIsADuplicateFile(String first, String second) throws IOException {
        String original = node.send(first.split(";"));
        node.awaitFinal(original);
        String repeat = node.send(second.split(";"));
        Problem reason = node.awaitFinal(repeat).reason();
        assertThat(reason.code()).isEqualTo(ErrorCode.IDEM_001);
        assertThat(reason.detail()).contains(original, "ACSC");
        assertThat(node.trace(repeat).file().state()).isEqualTo(FileState.DUPLICATE);
        assertThat(node.core.references()).containsExactly("A");
    }

    @Test
    void aFileWhosePaymentsWereAllRejectedIsNewWhenSentAgain() throws IOException {
        node.core.answer(posting -> new PostingOutcome.Rejected(new Problem(ErrorCode.FIN_001, "No funds.")));
        assertThat(outcomes(node.awaitFinal(node.send("id M1", "pay A 1")))).containsExactly("RJCT FIN_001");
        node.core.answer(posting -> ScriptedCore.POSTED);
        assertThat(outcomes(node.awaitFinal(node.send("id M1", "pay A 1")))).containsExactly("ACSC");
    }

    @Test
    void theSameClaimAgainIsNoDuplicateAndNoSecondFile() throws IOException {
        String file = node.sendAs("pay.txt", "claim-1", "pay A 1");
        assertThat(node.sendAs("pay.txt", "claim-1", "pay A 1")).isEqualTo(file);
        assertThat(outcomes(node.awaitFinal(file))).containsExactly("ACSC");
        assertThat(node.operations().files(null, null, 10)).hasSize(1);
    }

    @Test
    void repeatsAreFoundEvenIfTheProfileLeavesTheCheckOut() throws IOException {
        node.config.steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND");
        assertThat(outcomes(node.awaitFinal(node.send("pay A 1", "pay B 1", "pay A 1.00"))))
                .containsExactly("ACSC", "ACSC", "RJCT IDEM_002");
    }

    @Test
    void aDryRunJudgesEachPaymentAndKeepsNothing() {
        List<Status> statuses = new ArrayList<>();
        CheckResult result = node.operations()
                .check(
                        "ACME",
                        "PAYMENT",
                        "pay.txt",
                        new ByteArrayInputStream("pay A 1\npay B 2\npay A 1".getBytes(UTF_8)),
                        payment -> statuses.add(payment.status()));
        assertThat(result).isEqualTo(new CheckResult(null, 3, Map.of("EUR", new BigDecimal("4"))));
        assertThat(statuses).containsExactly(Status.PDNG, Status.PDNG, Status.RJCT);
        assertNothingIsKept();
    }

    private void refuseSignatures() {
        node.install(
                "PGP_DECRYPT",
                2,
                exchange -> ScriptedFile.decrypt(exchange, () -> {
                    throw new GatewayException(ErrorCode.SEC_004, "The signature is wrong.");
                }));
    }

    private Problem assertRejected(String file, ErrorCode code) {
        Report report = node.awaitFinal(file);
        assertThat(report.status()).isEqualTo(Status.RJCT);
        assertThat(report.reason().code()).isEqualTo(code);
        assertNothingIsKept();
        return report.reason();
    }

    private void assertNothingIsKept() {
        assertThat(node.store.count("payment_group")).isZero();
        assertThat(node.store.count("key_run")).isZero();
        assertThat(node.core.requests()).isEmpty();
    }
}
