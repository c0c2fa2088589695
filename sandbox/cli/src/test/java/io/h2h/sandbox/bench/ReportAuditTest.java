package io.h2h.sandbox.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.Ibans;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportAuditTest {
    private static final GeneratedPayments PAYMENTS =
            new GeneratedPayments(5, 20, 30, GeneratedPayments.References.ASCENDING, LocalDate.of(2027, 1, 4));

    @TempDir
    Path folder;

    @Test
    void acceptsTheRightReportAndOnlyTheRightPostings() throws IOException {
        ReportAudit audit = new ReportAudit(null);
        List<PaymentOrder> good = StreamSupport.stream(PAYMENTS.spliterator(), false)
                .filter(payment -> Ibans.hasRightCheckDigits(payment.creditAccount()))
                .toList();
        BigDecimal sum = good.stream().map(PaymentOrder::amount).reduce(BigDecimal.ZERO, BigDecimal::add);

        audit.expectPaid(report(statuses()), PAYMENTS);

        audit.expectPostings(core(good.size(), 0, sum));
        assertThatThrownBy(() -> audit.expectPostings(core(good.size() + 1, 0, sum)))
                .hasMessageContaining("number of postings");
        assertThatThrownBy(() -> audit.expectPostings(core(good.size(), 1, sum)))
                .hasMessageContaining("repeated");
        assertThatThrownBy(() -> audit.expectPostings(core(good.size(), 0, sum.add(new BigDecimal("0.01")))))
                .hasMessageContaining("sum");
    }

    @Test
    void failsOnAMissingAnExtraOrAnUntrueStatus() throws IOException {
        ReportAudit audit = new ReportAudit(null);
        List<String> right = statuses();
        List<String> extra =
                Stream.concat(right.stream(), Stream.of(right.get(0))).toList();
        List<String> untrue =
                right.stream().map(status -> status.replace("RJCT", "ACSP")).toList();

        assertThatThrownBy(() -> audit.expectPaid(report(right.subList(0, 19)), PAYMENTS))
                .hasMessageContaining("leaves out");
        assertThatThrownBy(() -> audit.expectPaid(report(extra), PAYMENTS)).hasMessageContaining("after the last");
        assertThatThrownBy(() -> audit.expectPaid(report(untrue), PAYMENTS)).hasMessageContaining("RJCT AC01");
        assertThatThrownBy(() -> audit.expectDuplicatePayments(report(right), PAYMENTS))
                .hasMessageContaining("AM05");
        assertThatThrownBy(() -> audit.expectDuplicateFile(report(List.of()))).hasMessageContaining("DU01");
    }

    private static List<String> statuses() {
        List<String> statuses = new ArrayList<>();
        for (PaymentOrder payment : PAYMENTS) {
            String status = Ibans.hasRightCheckDigits(payment.creditAccount())
                    ? "<TxSts>ACSP</TxSts>"
                    : "<TxSts>RJCT</TxSts><StsRsnInf><Rsn><Cd>AC01</Cd></Rsn></StsRsnInf>";
            statuses.add("<TxInfAndSts><OrgnlEndToEndId>" + payment.reference() + "</OrgnlEndToEndId>" + status
                    + "<OrgnlTxRef><PmtTpInf><SvcLvl><Cd>SEPA</Cd></SvcLvl></PmtTpInf></OrgnlTxRef></TxInfAndSts>");
        }
        return statuses;
    }

    private Path report(List<String> statuses) throws IOException {
        return Files.writeString(
                folder.resolve("report.xml"),
                "<Document><OrgnlGrpInfAndSts><GrpSts>PART</GrpSts></OrgnlGrpInfAndSts>" + String.join("", statuses)
                        + "</Document>");
    }

    private static JsonNode core(long postings, long repeats, BigDecimal sum) {
        return Json.MAPPER.valueToTree(Map.of("postings", postings, "repeats", repeats, "sum", sum.toPlainString()));
    }
}
