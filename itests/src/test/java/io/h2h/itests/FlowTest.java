package io.h2h.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.FlowExamples;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.OutsideService;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Runs the examples of docs/flows.md. */
public class FlowTest {
    private static final String INTAKE =
            "{intake: [PGP_DECRYPT, %s, FILE_VALIDATE, TRANSFORM_INBOUND, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]}";
    private static final Set<String> WITH_TESTS_OF_THEIR_OWN =
            Set.of("UNZIP", "NDJSON", "STREAM_CACHE", "SCREEN_LARGE");
    private static final Set<String> IN_ANY_ORDER = Set.of("WIRE_TAP");

    /** Patterns for what becomes of the payments of 30.00, 10000.50 and 20.00, and for the requests that are made. */
    private static final String EXPECTED = """
            CHOICE            | ACSC,VAL_016,ACSC       |
            FILTER            | ACSC,ACSC,VAL_019       |
            STOP              | ACSC,ACSC,VAL_019       |
            MULTICAST         | ACSC,ACSC,ACSC          | a #1;b #1;a #2;b #2;a #3;b #3
            RECIPIENT_LIST    | ACSC,ACSC,ACSC          | all #1;EUR #1;all #2;EUR #2;all #3;EUR #3
            ROUTING_SLIP      | ACSC,ACSC,ACSC          | a #1;b ok;a #2;b ok;a #3;b ok
            DYNAMIC_ROUTER    | ACSC,ACSC,ACSC          | a #1;a #2;a #3
            ROUND_ROBIN       | ACSC,ACSC,ACSC          | a #1;b #2;a #3
            RANDOM            | ACSC,ACSC,ACSC          | [ab] #1;[ab] #2;[ab] #3
            FAILOVER          | ACSC,ACSC,ACSC          | down #1;b #1;down #2;b #2;down #3;b #3
            WIRE_TAP          | ACSC,ACSC,ACSC          | copy #1;copy #2;copy #3
            LOOP              | ACSC,ACSC,ACSC          | 0 #1;1 #1;0 #2;1 #2;0 #3;1 #3
            SAMPLE            | ACSC,ACSC,ACSC          | sample #[123]
            SPLIT             | ACSC,ACSC,ACSC          | parts ."b","failed","a".;parts ."e","d".;parts ."b","failed","a".
            STREAMING_SPLIT   | ACSC,ACSC,ACSC          | 0 one;4 two;0 one;4 two;0 one;4 two
            AGGREGATE         | VAL_016,VAL_016,VAL_016 |
            RESEQUENCE_BATCH  | ACSC,ACSC,ACSC          | a #3;a #1;a #2
            RESEQUENCE_STREAM | ACSC,ACSC,ACSC          | a 1;a 1;a 1;a 2;a 2;a 2;a 3;a 3;a 3
            SORT              | ACSC,ACSC,ACSC          | a ."a","b","c".;a ."d","e".;a ."a","b","c".
            SET               | ACSC,ACSC,ACSC          | a Treasury b c a;a Treasury e d;a Treasury b c a
            CONVERT           | ACSC,ACSC,ACSC          | a 42;a 42;a 42
            SCRIPT            | ACSC,SYS_009,ACSC       |
            ENRICH            | ACSC,ACSC,VAL_019       | screen #1;screen #2;screen #3
            POLL_ENRICH       | ACSC,ACSC,ACSC          | (later;later;a ready;?){3}
            CLAIM_CHECK       | ACSC,ACSC,ACSC          | (get #(\\d);pop pushed;take #\\2;?){3}
            CSV               | ACSC,ACSC,ACSC          | a ."currency","amount". 30.00;a .* 10000.50;a .* 20.00
            FORMATS           | ACSC,ACSC,ACSC          | a 30.00 Adaeze Müller & Söhne;a 10000.50 .*;a 20.00 .*
            VALIDATE          | ACSC,VAL_013,ACSC       |
            SCHEMA            | VAL_013,VAL_013,ACSC    |
            IDEMPOTENT        | ACSC,ACSC,VAL_019       | a #1;a #2
            THROTTLE          | ACSC,ACSC,SYS_009       |
            DELAY             | ACSC,ACSC,ACSC          | a #1;a #3;a #2
            CIRCUIT_BREAKER   | VAL_016,VAL_016,VAL_016 | down #1;down #2
            TRY               | ACSC,ACSC,ACSC          | (down #(\\d);caught #\\2;finally ok;?){3}
            DEAD_LETTER       | SYS_009,SYS_009,SYS_009 | (down #(\\d);down #\\2;dead #\\2;?){3}
            POLICY            | SEC_012,SEC_012,SEC_012 |
            LOG               | ACSC,ACSC,ACSC          |
            """;

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Rule
    public final OutsideService service = new OutsideService();

    private Map<String, String> examples;

    @Before
    public void readManual() throws IOException {
        examples = FlowExamples.read(service);
    }

    @Test
    public void eachPatternForPaymentsDoesWhatTheManualSays() throws IOException {
        examples.keySet().removeAll(WITH_TESTS_OF_THEIR_OWN);
        List<String[]> rows =
                EXPECTED.lines().map(row -> row.split(" *\\| *", -1)).toList();
        assertThat(rows).extracting(row -> row[0]).containsExactlyElementsOf(examples.keySet());
        String screening = examples.keySet().stream()
                .map(name -> "{" + name + ": {when: \"${body[reference]} startsWith '" + name + "-'\"}}")
                .collect(Collectors.joining(", "));
        FlowExamples.use(gateway, examples.values(), "{screening: [" + screening + "]}");
        int logged = gateway.log().length();

        Answer answer = gateway.send(PlainFile.pain001(
                examples.keySet().stream().flatMap(FlowTest::threePayments).toList()));

        SoftAssertions each = new SoftAssertions();
        for (String[] row : rows) {
            Stream<String> requests = service.requests(row[0]).stream();
            each.assertThat(String.join(",", outcomes(answer, row[0])))
                    .as(row[0])
                    .isEqualTo(row[1]);
            each.assertThat((IN_ANY_ORDER.contains(row[0]) ? requests.sorted() : requests)
                            .collect(Collectors.joining(";")))
                    .as(row[0])
                    .matches(row[2]);
        }
        each.assertAll();
        String log = gateway.log().substring(logged);
        assertThat(log).contains("Paying LOG-2 to ").doesNotContain("(flow-", "same component class");
        assertThat(log.lines().filter(line -> line.contains("ERROR")))
                .as("one error for each payment that SCRIPT, THROTTLE and DEAD_LETTER held")
                .hasSize(5);
        assertThat(gateway.console().output("h2h:trace", answer.fileId())).contains("FLOW_SMALL");
        JsonNode counts = gateway.console().json("h2h:flows", "ROUND_ROBIN");
        assertThat(counts.findValuesAsText("messages")).containsExactly("3", "3", "2", "1");
        assertThat(counts.get(0).path("totalNanos").asLong()).isPositive();
    }

    @Test
    public void largePaymentsAreScreenedAndHeldWhileTheServiceIsDown() throws IOException {
        FlowExamples.use(gateway, List.of(examples.get("SCREEN_LARGE")), "{screening: [SCREEN_LARGE]}");

        Answer screened = gateway.send(PlainFile.pain001(
                payment("UP-1", "10000.00", ""), payment("UP-2", "10000.01", ""), payment("UP-3", "10000.02", "")));
        service.setDown(true);
        Answer unscreened =
                gateway.send(PlainFile.pain001(payment("DOWN-1", "5.00", ""), payment("DOWN-2", "10000.03", "")));

        assertThat(outcomes(screened, "UP")).containsExactly("ACSC", "ACSC", "VAL_016");
        assertThat(outcomes(unscreened, "DOWN")).containsExactly("ACSC", "VAL_016");
        assertThat(unscreened.payments().get(1).explanation()).contains("Screening is not available");
        assertThat(service.requests("SCREEN_LARGE")).containsExactly("screen #2", "screen #3", "screen #2");
    }

    @Test
    public void anAggregationSpansGroupsAndFilesAndOutlivesAChangeOfItsFlow() throws IOException {
        String flow = """
                - name: GATHER
                  steps:
                    - aggregate:
                        correlationExpression: {simple: "${body[narrative]}"}
                        completionSize: %d
                        forceCompletionOnStop: true
                        steps:
                          - choice:
                              when:
                                - simple: "${exchangeProperty.CamelAggregatedCompletedBy} == 'stop'"
                                  steps: [to: "payment:reject"]
                """;
        FlowExamples.use(gateway, List.of(flow.formatted(3)), "{screening: [GATHER]}\nbatchSize: 2");

        Upload first = gateway.upload(PlainFile.pain001(IntStream.range(0, 6)
                .mapToObj(i -> payment("SPAN-" + i, "1.00", "abaacb".substring(i, i + 1)))
                .toList()));
        first.awaitObstacle("SYS_011");
        Answer second = gateway.send(PlainFile.pain001(payment("SPAN-6", "1.00", "b")));
        JsonNode changed = new YAMLMapper().readTree(flow.formatted(4));
        gateway.reconfigure(document -> document.set("flows", changed));

        assertThat(outcomes(second, "SPAN")).containsExactly("ACSC");
        assertThat(outcomes(first.answer(), "SPAN")).containsExactly("ACSC", "ACSC", "ACSC", "ACSC", "VAL_019", "ACSC");
    }

    @Test
    public void theFilesOfAZipArePaidTogetherOrNotAtAll() throws IOException {
        FlowExamples.use(gateway, List.of(examples.get("UNZIP")), INTAKE.formatted("UNZIP"));
        PlainFile first = PlainFile.pain001(Payments.ownBank(2));
        PlainFile second = PlainFile.pain001(Payments.ownBank(3));
        PlainFile csv = PlainFile.csv(Payments.ownBank());

        Answer miscounted = sendZip(first, second.edited("<NbOfTxs>3", "<NbOfTxs>4"));
        Answer repeated = sendZip(csv, csv);
        Answer paid = sendZip(first, csv, second);

        assertThat(miscounted.verdict()).isEqualTo("RJCT AM19");
        assertThat(miscounted.file().explanation()).contains("In 'in/2.xml'", "declares 4");
        assertThat(repeated.file().explanation()).contains("same content as 'in/1.csv'");
        assertThat(paid.statuses()).hasSize(6).containsOnly("ACSC");
    }

    @Test
    public void aFileIsReadTwiceFromTheCacheAndTurnedFromJsonLinesIntoPayments() throws IOException {
        FlowExamples.use(
                gateway,
                List.of(examples.get("STREAM_CACHE"), examples.get("NDJSON")),
                INTAKE.formatted("STREAM_CACHE, NDJSON"));
        List<PaymentOrder> payments = Payments.ownBank(3);
        String lines = payments.stream()
                .map(payment -> """
                        {"reference": "%s", "debit_account": "%s", "credit_account": "%s", "beneficiary_name": "Ada, Ltd",\
                         "amount": %s, "currency": "EUR", "value_date": "%s"}
                        """.formatted(
                                payment.reference(),
                                payment.debitAccount(),
                                payment.creditAccount(),
                                payment.amount(),
                                payment.valueDate()))
                .collect(Collectors.joining());
        PlainFile file = new PlainFile(PaymentFile.CSV, "", lines, payments);

        assertThat(gateway.send(file.edited("Ada", "DRAFT")).file().explanation())
                .contains("The file is a draft.");
        assertThat(gateway.send(file).statuses()).containsExactly("ACSC", "ACSC", "ACSC");
    }

    @Test
    public void aFlowThatCallsOutsideIsRefusedInIntake() {
        String intake =
                "{intake: [PGP_DECRYPT, TRANSFORM_INBOUND, SCREEN_LARGE, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]}";

        assertThatThrownBy(() -> FlowExamples.use(gateway, List.of(examples.get("SCREEN_LARGE")), intake))
                .hasMessageContaining("belongs in screening");
    }

    private Answer sendZip(PlainFile... files) throws IOException {
        Map<String, String> entries = new LinkedHashMap<>();
        List<PaymentOrder> payments = new ArrayList<>();
        for (PlainFile file : files) {
            entries.put("in/" + (entries.size() + 1) + "." + file.format().extension(), file.text());
            payments.addAll(file.payments());
        }
        entries.put("README.txt", "This week's payments");
        entries.put("__MACOSX/in/._1.xml", "litter");
        Path packed = gateway.newFile("payments.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(packed))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return gateway.upload(
                        new PlainFile(files[0].format(), files[0].messageId(), "", payments),
                        gateway.mailbox(),
                        (unused, target) -> gateway.keys().signedByPartner().seal(packed, target))
                .answer();
    }

    private static Stream<PaymentOrder> threePayments(String flow) {
        return Stream.of(
                payment(flow + "-1", "30.00", "b c a"),
                payment(flow + "-2", "10000.50", "e d"),
                payment(flow + "-3", "20.00", "b c a"));
    }

    private static PaymentOrder payment(String reference, String amount, String narrative) {
        PaymentOrder usual = Payments.ownBank();
        return new PaymentOrder(
                reference,
                usual.debitAccount(),
                usual.creditAccount(),
                usual.creditBank(),
                usual.beneficiaryName(),
                new BigDecimal(amount),
                usual.currency(),
                usual.valueDate(),
                narrative.isEmpty() ? usual.narrative() : narrative);
    }

    /** {@code ACSC}, or the error code. */
    private static List<String> outcomes(Answer answer, String prefix) {
        return answer.payments().stream()
                .filter(payment -> payment.reference().startsWith(prefix + "-"))
                .map(FlowTest::outcome)
                .toList();
    }

    private static String outcome(PaymentStatus payment) {
        return payment.isPaid() ? payment.status() : payment.explanation().replaceFirst("(?s)\\W.*", "");
    }
}
