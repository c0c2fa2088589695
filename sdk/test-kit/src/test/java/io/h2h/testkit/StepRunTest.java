package io.h2h.testkit;

import static io.h2h.testkit.SamplePayments.payment;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;

class StepRunTest {
    private static final Payment FIRST = payment("A", "1.00");
    private static final Payment SECOND = payment("B", "2.00");
    private static final Problem WRONG = new Problem(ErrorCode.VAL_013, "It is wrong.");
    private static final DeclaredTotals TOTALS = new DeclaredTotals(2L, new BigDecimal("3.00"), 1);

    private final StepRun run = new StepRun();

    @Test
    void aStepSeesItsContextAndItsVerdictsComeBack() throws Exception {
        Processor step = exchange -> {
            StepContext context = StepContext.of(exchange);
            context.note(context.partnerId() + " " + context.settings().text("mode") + " " + context.dryRun());
            PaymentGroup.of(exchange).open().get(1).reject(WRONG);
        };

        List<PaymentEntry> entries = run.forPartner("RIVAL")
                .withSettings(Map.of("mode", "strict"))
                .asDryRun()
                .callWith(step, FIRST, SECOND);

        assertThat(entries).extracting(PaymentEntry::problem).containsExactly(null, WRONG);
        assertThat(run.notes()).containsExactly("RIVAL strict true");
    }

    @Test
    void aStepThatReplacesThePaymentsFails() {
        Processor step = exchange -> exchange.getIn().setBody(new PaymentGroup(List.of()));

        assertThatThrownBy(() -> run.callWith(step, FIRST)).hasMessageContaining("replaced the payments");
        assertThatThrownBy(() -> run.post(step, FIRST)).hasMessageContaining("replaced the payments");
    }

    @Test
    void anExceptionLeftOnTheExchangeIsThrown() {
        IOException failure = new IOException();

        assertThatThrownBy(() -> run.call(exchange -> exchange.setException(failure), ""))
                .isSameAs(failure);
    }

    @Test
    void aMissingExtensionIsNamed() {
        assertThatThrownBy(() -> run.extension(ReportFormat.class, "mt199"))
                .hasMessageContainingAll("SYS_001", "mt199");
    }

    @Test
    void allThatAFormatFindsIsCollected() throws IOException {
        CollectingSink found = run.read(new TwoPayments(), "MSG-7".getBytes(UTF_8));

        assertThat(found.messageName()).isEqualTo("TWO");
        assertThat(found.messageId()).isEqualTo("MSG-7");
        assertThat(found.fileTotals()).isEqualTo(TOTALS);
        assertThat(found.batches()).containsExactly(new CollectingSink.Batch("B1", DeclaredTotals.NONE));
        assertThat(found.accepted()).containsExactly(FIRST);
        assertThat(found.rejected()).containsExactly(new CollectingSink.Rejection(SECOND, WRONG));
    }

    @Test
    void sampleReportsHaveTheStatusAndCountsOfTheirPayments() throws IOException {
        SampleReports reports = new SampleReports().paid(FIRST, "T1").sentToOtherBank(SECOND, "T2");

        assertThat(summary(reports.finalReport())).isEqualTo("FINAL ACSP 2");
        assertThat(summary(reports.rejected(FIRST, WRONG).finalReport())).isEqualTo("FINAL PART 3");
        assertThat(summary(reports.pending(FIRST, WRONG).finalReport())).isEqualTo("FINAL PDNG 4");
        assertThat(summary(SampleReports.received(9))).isEqualTo("RECEIVED RCVD 9");
        assertThat(summary(SampleReports.rejectedFile(WRONG))).isEqualTo("FINAL RJCT 0");
        assertThat(reports.finalReport().payments())
                .extracting(PaymentResult::status)
                .containsExactly(Status.ACSC, Status.ACSP, Status.RJCT, Status.PDNG);
    }

    @Test
    void aReportFormatThatClosesTheStreamFails() {
        assertThatThrownBy(() -> run.write(new Summary(true), SampleReports.received(1)))
                .hasMessageContaining("leave the stream open");
    }

    private String summary(Report report) throws IOException {
        return new String(run.write(new Summary(false), report), UTF_8);
    }

    private record Summary(boolean closes) implements ReportFormat {
        @Override
        public String fileExtension() {
            return "txt";
        }

        @Override
        public void write(Report report, OutputStream out, StepContext context) throws IOException {
            out.write((report.kind() + " " + report.status() + " " + report.paymentCount()).getBytes(UTF_8));
            if (closes) {
                out.close();
            }
        }
    }

    private static final class TwoPayments implements PaymentFormat {
        @Override
        public boolean recognises(String fileName, byte[] head) {
            return fileName.endsWith(".two");
        }

        @Override
        public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
            sink.identify("TWO", new String(content.readAllBytes(), UTF_8));
            sink.startBatch("B1", DeclaredTotals.NONE);
            sink.accept(FIRST);
            sink.reject(SECOND, WRONG);
            sink.declareFile(TOTALS);
        }
    }
}
