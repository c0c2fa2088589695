package io.h2h.transform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.Payment;
import io.h2h.api.Settings;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformSpec;
import io.h2h.host.mapping.XmlElement;
import io.h2h.testkit.BadFiles;
import io.h2h.testkit.CollectingSink;
import io.h2h.testkit.StepRun;
import io.h2h.transform.spec.SpecReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How files are cut and results are accounted for. The real engines run in the container's tests. */
class SpecReaderTest {
    private static final Map<String, Object> XML = Map.of("format", "xml", "record", "Tx");
    private static final Map<String, Object> CSV = Map.of("format", "csv");
    private static final Map<String, Object> JSON = Map.of("format", "ndjson");

    private final StepRun host = new StepRun();
    private BiFunction<Map<?, ?>, Object, @Nullable Object> mapping = (record, header) -> payment(record.get("id"), "");

    @Test
    void eachRecordSeesTheHeaderOfItsOwnBatch() throws IOException {
        mapping = (record, header) -> payment(record.get("id"), header);
        String filler = "<Note>" + "x".repeat(100) + "</Note>";
        String many = ("<B>" + filler + "<Tx><id>n</id></Tx></B>").repeat(1000);
        CollectingSink sink = read(
                XML,
                "<R><Id>7</Id><B><A>1</A><Tx><id>a</id></Tx></B><B><A>0</A></B><B><A>2</A><Tx><id>b</id></Tx></B>"
                        + many + "</R>");
        assertThat(sink.accepted())
                .hasSize(1002)
                .extracting(Payment::narrative)
                .startsWith("{Id=7, B={A=1}}", "{Id=7, B={A=2}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,Pay Date\na,1\n",
                "\uFEFF\r\n\"PAY-DATE\"; ID \r\n;\r\n1;a",
                "sep=|\nid|pay_date|\na|1|",
                "Id\tPay date\ra\t1\r\r"
            })
    void rowsAreTheSameHoweverTheyWereSaved(String text) throws IOException {
        mapping = (record, header) -> payment(record.get("id"), record.get("pay_date"));
        assertThat(read(CSV, text).accepted())
                .extracting(payment -> payment.reference() + payment.narrative())
                .containsExactly("a1");
    }

    @Test
    void aRecordMayBecomeSeveralPaymentsASkipOrTotals() throws IOException {
        mapping = (record, header) -> switch (String.valueOf(record.get("id"))) {
            case "two" -> List.of(payment("a", ""), payment("b", ""));
            case "memo" -> Map.of("skip", "a memo");
            case "end" -> Map.of("totals", Map.of("count", "3", "sum", "3.00"));
            default -> Map.of("reference", "c", "amount", "1,2,3");
        };
        CollectingSink sink = read(CSV, "id\ntwo\nmemo\nbad\nend");
        assertThat(sink.accepted()).extracting(Payment::reference).containsExactly("a", "b");
        assertThat(sink.rejected().get(0).reason().detail()).startsWith("Record 3. Line 4: ");
        assertThat(sink.fileTotals().count()).isEqualTo(3);
        assertThat(host.notes()).contains("Applied transform t, version 4, to 4 records; skipped: ['a memo']");
    }

    @Test
    void noRecordVanishes() {
        String file = IntStream.rangeClosed(1, 450)
                .mapToObj(i -> "{\"id\": \"r" + i + "\"}\n")
                .collect(Collectors.joining());
        for (Object nothing :
                new Object[] {null, List.of(), Map.of(), "text", Map.of("skip", ""), Map.of("skip", "x", "amount", "1")
                }) {
            mapping = (record, header) -> "r433".equals(record.get("id")) ? nothing : payment(record.get("id"), "");
            assertThatThrownBy(() -> read(JSON, file)).hasMessageContainingAll("Record 433, line 433", "r433");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            xml ¦ <R><Tx/><Refund/><Tx/></R> ¦ 'Refund' stands between
            xml ¦ <R><TX/></R> ¦ must be spelt Tx
            xml ¦ <!DOCTYPE R><R/> ¦ DOCTYPE
            csv ¦ id,name~a,Smith, John ¦ cell 3, 'John', has no heading
            csv ¦ id,ID~a,b ¦ is there twice
            csv ¦ id,a;b~1,2;3 ¦ separator cannot be told
            """)
    void whatWouldBeMisreadIsRefused(String format, String text, String cause) {
        assertThatThrownBy(() -> read(format.equals("xml") ? XML : CSV, text.replace('~', '\n')))
                .hasMessageContaining(cause);
    }

    @Test
    void recordsAndHeadersAreBounded() {
        String large = "<a>b</a>".repeat(20_000);
        assertThatThrownBy(() -> read(XML, "<R><Tx>" + large + "</Tx></R>")).hasMessageContaining("one Tx holds more");
        assertThatThrownBy(() -> read(XML, "<R>" + large + "</R>")).hasMessageContaining("stand outside");
    }

    @Test
    void anyDamageEndsInPaymentsOrANamedRefusal() throws Exception {
        String noise = "<>/\"',;\n&Tx ";
        int refused = BadFiles.fuzz(3, 1000, random -> {
            boolean xml = random.nextBoolean();
            StringBuilder text =
                    new StringBuilder(xml ? "<R a='1'><B><A>1</A><Tx><id>a</id></Tx></B></R>" : "id,b\n\"a\",1\nc,2\n");
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), String.valueOf(noise.charAt(random.nextInt(noise.length()))));
            read(xml ? XML : CSV, text.toString());
        });
        assertThat(refused).isBetween(300, 999);
    }

    private CollectingSink read(Map<String, Object> layout, String text) throws IOException {
        Map<String, Object> settings = new HashMap<>(layout);
        settings.put("spec", "t");
        new TransformInbound().check(new Settings(settings));
        Definition transform = new Definition(
                Definition.Kind.TRANSFORM, "t", 4, new Settings(Map.of("engine", "jolt", "spec", "")), List.of());
        IntegrationProfile profile = new IntegrationProfile(
                1, "ACME", "PAYMENT", "any", 1, Map.of(), List.of(), 1, 1, 1, false, false, List.of());
        CollectingSink sink = new CollectingSink();
        host.withSettings(settings).withExtension(TransformEngine.class, "jolt", new MappingEngine());
        SpecReader.read(new ByteArrayInputStream(text.getBytes(UTF_8)), sink, host, profile.using(List.of(transform)));
        return sink;
    }

    private static Map<String, String> payment(@Nullable Object reference, @Nullable Object narrative) {
        return Map.of(
                "reference", String.valueOf(reference),
                "debitAccount", "DE02100100100006820101",
                "creditAccount", "DE02120300000000202051",
                "beneficiaryName", "Ada",
                "amount", "1.00",
                "currency", "EUR",
                "valueDate", "2027-01-04",
                "narrative", String.valueOf(narrative));
    }

    private final class MappingEngine implements TransformEngine {
        @Override
        public void check(TransformSpec spec) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<@Nullable Object> applyToEach(
                TransformSpec spec, List<? extends @Nullable Object> inputs, Map<String, ?> variables) {
            List<@Nullable Object> results = new ArrayList<>();
            for (Object input : inputs) {
                results.add(mapping.apply(
                        data(input) instanceof Map<?, ?> fields ? fields : Map.of(), data(variables.get("header"))));
            }
            return results;
        }

        private static Object data(@Nullable Object value) {
            return value instanceof XmlElement element ? element.data() : value == null ? "" : value;
        }
    }
}
