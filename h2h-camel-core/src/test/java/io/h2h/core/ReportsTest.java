package io.h2h.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.FileState;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReportsTest {
    @RegisterExtension
    final TestNode node = new TestNode();

    @Test
    void aReportIsNamedAfterItsFileAndStaysInItsFolder() throws IOException {
        Map<String, String> stems = Map.of(
                "payroll.xml.pgp",
                "payroll",
                "PAYROLL.CSV.GPG",
                "PAYROLL",
                "run.2027.01.asc",
                "run.2027.01",
                "Löhne März.csv",
                "Löhne März",
                "../up/and\\out\n.xml.pgp",
                "_._up_and_out_",
                ".xml.pgp",
                "file",
                "ü".repeat(200) + ".xml.pgp",
                "ü".repeat(90));
        Map<String, String> stemsByFile = new LinkedHashMap<>();
        for (Map.Entry<String, String> name : stems.entrySet()) {
            stemsByFile.put(node.sendAs(name.getKey(), name.getKey(), "nonsense"), name.getValue());
        }
        stemsByFile.forEach(
                (file, stem) -> assertThat(node.awaitFinal(file).baseName()).isEqualTo(stem + "." + file + ".final"));
    }

    @Test
    void filesOfOneNameGetReportsOfDifferentNames() throws IOException {
        String first = node.send("pay A 1");
        String second = node.send("pay B 1");
        assertThat(node.awaitFinal(first).baseName())
                .isNotEqualTo(node.awaitFinal(second).baseName());
    }

    @Test
    void aChannelThatIsDownHoldsUpNoPaymentAndLaterGetsTheSameBytesInOrder() throws IOException {
        AtomicInteger writings = new AtomicInteger();
        node.install("TRANSFORM_ACK", 2, exchange -> {
            String text = "writing " + writings.incrementAndGet();
            exchange.getIn().setBody(new ReportFile(text, out -> out.write(text.getBytes(UTF_8))));
        });
        node.install("DELIVER_ACK", 2, exchange -> {
            throw new IOException("The partner's server is down");
        });
        String file = node.send("pay A 1");
        node.awaitWaiting(file);
        TestNode.await().until(() -> node.trace(file).file().state() == FileState.COMPLETED);

        List<String> delivered = new CopyOnWriteArrayList<>();
        node.replace("DELIVER_ACK", 3, exchange -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            ReportFile.of(exchange).content().writeTo(bytes);
            delivered.add(bytes.toString(UTF_8));
        });
        TestNode.await().until(() -> node.trace(file).file().reportsDelivered() == 2);
        assertThat(delivered).containsExactly("writing 1", "writing 2");
    }

    @Test
    void aReportThatCannotBeWrittenHoldsBackNoneBeforeIt() throws IOException {
        node.config.steps(Phase.REPORTING, "FUSSY", "TRANSFORM_ACK", "DELIVER_ACK");
        String file = node.send("pay A 1");
        TestNode.await().until(() -> node.trace(file).file().state() == FileState.COMPLETED);

        node.install("FUSSY", 1, exchange -> {
            if (exchange.getIn().getBody(Report.class).kind() == Report.Kind.FINAL) {
                throw new IOException("Not this one");
            }
        });

        node.awaitWaiting(file, ErrorCode.SYS_002);
        assertThat(node.reports(file)).extracting(Report::kind).containsExactly(Report.Kind.RECEIVED);
        assertThat(node.trace(file).file().reportsDelivered()).isOne();
    }
}
