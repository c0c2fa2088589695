package io.h2h.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Trace;
import io.h2h.testkit.SamplePayments;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.support.parsing.CommandLineImpl;
import org.junit.jupiter.api.Test;

class InquiryCommandsTest extends ConsoleFixture {
    private static final String STEERING_NAME = "pay\u001b[2J\u009b\u202e\nroll.csv";
    private static final Instant NOON = Instant.parse("2027-01-04T12:00:00Z");
    private static final FileInfo WAITING = new FileInfo(
            "F1",
            "ACME",
            STEERING_NAME,
            "c-1",
            NOON,
            FileState.PENDING,
            Status.PDNG,
            Map.of(Status.ACSC, 5L, Status.PDNG, 8L),
            7,
            null,
            new Problem(ErrorCode.FIN_007, "The core is down."),
            1);

    @Test
    void filesShowsWhyAFileWaitsAndHowManyPaymentsAreInDoubt() throws Exception {
        gateway.files.add(WAITING);
        assertThat(run("h2h:files"))
                .containsPattern("5 ACSC, 8 PDNG \\| 7 +\\| 1 +\\| Waiting: FIN_007 The core is down.");
    }

    @Test
    void aPartnersTextCannotSteerTheTerminal() throws Exception {
        gateway.files.add(WAITING);
        assertThat(run("h2h:files")).contains("pay [2J   roll.csv").hasLineCount(3);
        assertThat(run("h2h:files --json")).matches("[ -~]+\\R");
        assertThat(json("h2h:files --json").at("/0/name").asText()).isEqualTo(STEERING_NAME);
    }

    @Test
    void jsonKeysAreTheRecordsComponents() throws Exception {
        gateway.files.add(WAITING);
        JsonNode file = json("h2h:files --json").get(0);
        assertThat(file.fieldNames())
                .toIterable()
                .containsExactlyElementsOf(Stream.of(FileInfo.class.getRecordComponents())
                        .map(part -> part.getName())
                        .toList());
        assertThat(file.get("receivedAt").asText()).isEqualTo("2027-01-04T12:00:00Z");
        assertThat(file.at("/waitingFor/code").asText()).isEqualTo("FIN_007");
        assertThat(file.at("/counts/ACSC").asLong()).isEqualTo(5);
    }

    @Test
    void filtersReachTheGatewayAsTyped() throws Exception {
        assertThat(run("h2h:files --partner 0010 --state pending --limit 3")).contains("No files.");
        assertThat(gateway.calls).containsExactly("files 0010 PENDING 3");
    }

    @Test
    void aMistypedFilterIsAnErrorAndNotAnEmptyList() {
        assertFails("h2h:files --partner ACNE", "There is no partner 'ACNE'");
        assertFails("h2h:files --state DONE", "COMPLETED");
        assertFails("h2h:files --limit 0", "from 1 to 10000");
        assertFails("h2h:trace F9", "No file or payment has the id 'F9'");
    }

    @Test
    void traceTellsOfTheFileThePaymentAndEachEvent() throws Exception {
        Payment payment = SamplePayments.payment("SAL-1", "10.5").withValueDate(Payment.NO_DATE);
        gateway.traces.put(
                "F1-1",
                new Trace(
                        WAITING,
                        new PaymentResult("F1-1", payment, Status.ACSC, null, "S123"),
                        List.of(new Trace.Event(NOON, "n1", "STEP_OK", "FINACLE_POST", "finacle 1.0", "done"))));
        assertThat(run("h2h:trace F1-1")).contains("FIN_007", "SAL-1", "10.50 EUR", "S123", "FINACLE_POST");
        JsonNode trace = json("h2h:trace --json F1-1");
        assertThat(trace.at("/payment/payment/amount").textValue()).isEqualTo("10.5");
        assertThat(trace.at("/payment/payment/valueDate").isNull()).isTrue();
        assertThat(trace.at("/events/0/event").asText()).isEqualTo("STEP_OK");
    }

    @Test
    void stepsShowsWhatIsMissing() throws Exception {
        assertThat(run("h2h:steps")).containsPattern("TRANSFORM_INBOUND .* missing \\| 0 +\\| 3 +\\| ACME/PAYMENT");
        assertThat(json("h2h:steps --json").at("/0/filesWaiting").asLong()).isEqualTo(3);
    }

    @Test
    void partnersShowsChannelsAndProfilesButNoKeys() throws Exception {
        assertThat(run("h2h:partners")).contains("Acme GmbH", "drop (directory, off)", "PAYMENT/any v4");
        assertThat(json("h2h:partners --json").at("/0/channels/0/type").asText())
                .isEqualTo("directory");
        assertThat(output.toString(UTF_8)).doesNotContain("KEY");
    }

    @Test
    void partnersFileIdsAndStatesComplete() {
        gateway.files.add(WAITING);
        assertThat(complete(PartnerCompleter.class, "AC")).containsExactly("ACME");
        assertThat(complete(FileIdCompleter.class, "F")).containsExactly("F1");
        assertThat(complete(StateCompleter.class, "re")).containsExactly("RECEIVED", "REJECTED");
    }

    private List<String> complete(Class<? extends Completer> completer, String typed) {
        List<String> candidates = new ArrayList<>();
        CommandLine line = new CommandLineImpl(new String[] {typed}, 0, typed.length(), typed.length(), typed);
        shell.getService(completer).complete(null, line, candidates);
        return candidates.stream().map(String::strip).toList();
    }
}
