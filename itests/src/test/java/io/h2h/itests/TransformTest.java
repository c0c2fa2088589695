package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;

public class TransformTest {
    private static final YAMLMapper YAML = new YAMLMapper();

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final PaymentOrder first = ownBank();
    private final List<PaymentOrder> payments =
            List.of(first, ownBank().withDebit(first.debitAccount(), first.valueDate()));

    @Test
    public void joltReadsAListInAnEnvelope() throws IOException {
        use("{spec: orders-jolt, format: json, envelope: {payments: run.orders}}", "{}");
        String orders = each(
                "{\"id\": \"%s\", \"payee\": {\"iban\": \"%s\", \"name\": \"Ada\"}, \"cents\": %s, \"ccy\": \"EUR\", \"due\": \"%s\"}",
                ",");

        Answer answer = gateway.send(
                file("{\"account\": \"" + first.debitAccount() + "\", \"run\": {\"orders\": [" + orders + "]}}"));

        assertThat(answer.statuses()).containsExactly("ACSC", "ACSC");
    }

    @Test
    public void jsonataReadsRowsAndARowThatItCannotReadRejectsTheFile() throws IOException {
        use("{spec: rows-jsonata, format: csv, titleRows: 1}", "{}");
        long cents = payments.stream().mapToLong(TransformTest::cents).sum();
        PlainFile rows = file("Account;" + first.debitAccount() + "\nType;Order No;IBAN;Payee;Cents;Due\n"
                + each("D;%s;%s;Ada;%s;%s\n", "") + "T;2;;;" + cents + "\n");

        Answer broken = gateway.send(rows.edited("(?m)^T;2;;;", "T;2;;;x"));
        Answer answer = gateway.send(rows);

        assertThat(broken.verdict()).isEqualTo("RJCT FF01");
        assertThat(broken.file().toString()).contains("Record 3, line 5", "'x" + cents + "' is not a number");
        assertThat(answer.statuses()).containsExactly("ACSC", "ACSC");
    }

    @Test
    public void xsltReadsElementsAndTheirTotalsAreChecked() throws IOException {
        use("{spec: run-xslt, format: xml, record: Order}", "{}");
        PlainFile run = file("<Run xmlns='urn:acme'><Batch><Account>" + first.debitAccount() + "</Account>"
                + each("<Order id='%s'><Iban>%s</Iban><Payee>Ada</Payee><Cents>%s</Cents><Due>%s</Due></Order>", "\n")
                + "</Batch><Count>2</Count></Run>");

        assertThat(gateway.send(run.edited("<Count>2", "<Count>3")).verdict()).isEqualTo("RJCT AM19");
        assertThat(gateway.send(run).statuses()).containsExactly("ACSC", "ACSC");
    }

    @Test
    public void aTemplateWritesTheReport() throws IOException {
        use("{}", "{template: short-csv}");

        Upload upload = gateway.upload(PlainFile.csv(first).edited(first.beneficiaryName(), "-Ada"));

        assertThat(finalReport(upload))
                .content()
                .isEqualTo("Order;Payee;Amount;Status\r\n" + first.reference() + ";'-Ada;" + first.amount()
                        + ";ACSC\r\nTotal;1;" + first.amount() + ";ACSC\r\n");
    }

    @Test
    public void aCorrectedTemplateRescuesTheReportThatItFailedOn() throws IOException {
        use("{}", "{template: short-csv}", "[reference, beneficiaryName = 'Ada' ? $number(beneficiaryName) : status]");
        Upload upload = gateway.upload(PlainFile.csv(first).edited(first.beneficiaryName(), "Ada"));
        String fileId = upload.awaitObstacle("SYS_003").path("id").asText();

        use("{}", "{template: short-csv}");
        gateway.console().run("h2h:retry", fileId);

        assertThat(finalReport(upload)).content().contains(first.reference() + ";Ada;" + first.amount() + ";ACSC");
        assertThat(gateway.console().output("h2h:trace", fileId)).contains("fails on this report");
    }

    private Path finalReport(Upload upload) throws IOException {
        String stem = upload.name().substring(0, upload.name().indexOf('.') + 1);
        String name = patiently()
                .until(
                        () -> gateway.mailbox().reports().stream()
                                .filter(report -> report.startsWith(stem) && report.endsWith(".final.csv.pgp"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        return gateway.openReport(gateway.mailbox(), name);
    }

    private void use(String inbound, String ack) throws IOException {
        use(inbound, ack, "");
    }

    private void use(String inbound, String ack, String otherReportRow) throws IOException {
        JsonNode definitions = YAML.readTree(getClass().getResourceAsStream("transforms.yaml"));
        if (!otherReportRow.isEmpty()) {
            ((ObjectNode) definitions.at("/ackTemplates/0")).put("payment", otherReportRow);
        }
        JsonNode profile = YAML.readTree("""
                steps:
                  intake: [PGP_DECRYPT, {TRANSFORM_INBOUND: %s}, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]
                  reporting: [{TRANSFORM_ACK: %s}, PGP_ENCRYPT, DELIVER_ACK]
                """.formatted(inbound, ack));
        gateway.reconfigure(document -> {
            document.setAll((ObjectNode) definitions);
            document.withArray("/partners/0/profiles").add(profile);
        });
    }

    private String each(String layout, String separator) {
        return payments.stream()
                .map(payment -> layout.formatted(
                        payment.reference(), payment.creditAccount(), cents(payment), payment.valueDate()))
                .collect(Collectors.joining(separator));
    }

    private PlainFile file(String text) {
        return new PlainFile(PaymentFile.CSV, "", text, payments);
    }

    private static long cents(PaymentOrder payment) {
        return payment.amount().movePointRight(2).longValueExact();
    }
}
