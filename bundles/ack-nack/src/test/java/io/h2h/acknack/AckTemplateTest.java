package io.h2h.acknack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.h2h.api.Settings;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.host.config.Definition;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformSpec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** How a template's values are written. The real engines run in the container's tests. */
class AckTemplateTest {
    private static final Report HOSTILE =
            Reports.of("CSV", List.of(Reports.result("B", "=1+1\n\"<&", Status.ACSC, null)));
    private static final TransformEngine ENGINE = new PickingEngine();

    @Test
    void csvCarriesNoFormula() throws IOException {
        assertThat(write("csv", "[status", "[reference amount", "[listed listedSum", HOSTILE))
                .isEqualTo("ACSC\r\n\"'=1+1 \"\"<&\",10.50\r\n1,10.50\r\n");
    }

    @Test
    void aPartnersTextStartsNoLine() throws IOException {
        assertThat(write("text", "status", "reference", "listed", HOSTILE)).isEqualTo("ACSC\n=1+1 \"<&\n1\n");
    }

    @Test
    void jsonAndXmlWrapThePayments() throws IOException {
        assertThat(write("json", "{status", "{amount", "{listed", HOSTILE))
                .isEqualTo("{\"status\":\"ACSC\",\"payments\":[{\"amount\":10.50}],\"listed\":1}\n");
        assertThat(write("ndjson", "{status", "{amount", "{listed", HOSTILE))
                .isEqualTo("{\"status\":\"ACSC\"}\n{\"amount\":10.50}\n{\"listed\":1}\n");
        assertThat(write("xml", "frame", "{reference", "{listed", HOSTILE))
                .endsWith(
                        "<Ack xmlns=\"urn:a\"><List><reference>=1+1 \"&lt;&amp;</reference><listed>1</listed></List></Ack>\n");
    }

    @Test
    void anyReportIsWellFormed() throws Exception {
        Random random = new Random(9);
        for (int i = 0; i < 100; i++) {
            Report report = Reports.awkward(random);
            String xml = write("xml", "{fileName", "{reference", "{reason", report);
            assertThat(DocumentBuilderFactory.newDefaultNSInstance()
                            .newDocumentBuilder()
                            .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
                            .getElementsByTagName("reference")
                            .getLength())
                    .isEqualTo(new ObjectMapper()
                            .readTree(write("json", "{fileName", "{reference", "{reason", report))
                            .path("payments")
                            .size());
        }
    }

    @Test
    void aTemplateThatDropsAPaymentOrDoesNotFitItsOutputIsRefusedWhenApplied() {
        assertThatThrownBy(() -> check(settings("text", "status", "coreReference", "status")))
                .hasMessageContaining("'payment' gives nothing");
        assertThatThrownBy(() -> check(settings("csv", "[status", "[status", "status")))
                .hasMessageContaining("'footer' gives a single value");
        assertThatThrownBy(() -> check(new Settings(
                        Map.of("engine", "jsonata", "output", "text", "payment", "id", "extension", "csv"))))
                .hasMessageContaining("keeps formulas out");
    }

    private static void check(Settings settings) {
        new AckTemplateCheck(ENGINE).check(new Definition(Definition.Kind.ACK_TEMPLATE, "t", 0, settings, List.of()));
    }

    private static Settings settings(String output, String header, String payment, String footer) {
        return new Settings(
                Map.of("engine", "jsonata", "output", output, "header", header, "payment", payment, "footer", footer));
    }

    private static String write(String output, String header, String payment, String footer, Report report)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new AckTemplate(settings(output, header, payment, footer)).write(report, ENGINE, out);
        return out.toString(UTF_8);
    }

    /** Its programs name fields: one as it is, several in a list after [, or one in an object after a brace. */
    private static final class PickingEngine implements TransformEngine {
        @Override
        public void check(TransformSpec spec) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<@Nullable Object> applyToEach(
                TransformSpec spec, List<? extends @Nullable Object> inputs, Map<String, ?> variables) {
            List<@Nullable Object> results = new ArrayList<>();
            inputs.forEach(input ->
                    results.add(pick(spec.text(), input instanceof Map<?, ?> fields ? fields : Map.of())));
            return results;
        }

        private static @Nullable Object pick(String program, Map<?, ?> fields) {
            String names = program.substring(1);
            if (program.equals("frame")) {
                return Map.of("Ack", Map.of("@xmlns", "urn:a", "List", Map.of("payments-here", "")));
            }
            return switch (program.charAt(0)) {
                case '[' -> Arrays.stream(names.split(" ")).map(fields::get).toList();
                case '{' ->
                    Collections.singletonMap(
                            names,
                            fields.get(names) instanceof Long whole ? BigDecimal.valueOf(whole) : fields.get(names));
                default -> fields.get(program);
            };
        }
    }
}
