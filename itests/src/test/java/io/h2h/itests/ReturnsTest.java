package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.SharedKafka;
import io.h2h.itests.fixture.Updates;
import io.h2h.sandbox.brokers.LocalKafka;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.Rule;
import org.junit.Test;

/** Clearing's notices by Kafka and by console, and month end. */
public class ReturnsTest {
    private static final String TOPIC = "clearing-notices";

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void noticesFromKafkaReachThePartnerPastAPoisonMessage() throws Exception {
        LocalKafka kafka = SharedKafka.get().broker();
        kafka.start();
        PaymentOrder[] orders = {otherBank(), otherBank()};
        String file = gateway.send(pain001(orders)).fileId();
        Map<String, Object> client = Map.of("bootstrap.servers", kafka.bootstrapServers(), "compression.type", "zstd");
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
            String notice = "{\"paymentId\": \"%s\", \"amount\": \"%s\", \"currency\": \"EUR\", \"outcome\": %s}";
            String returned = notice.formatted(
                    file + "-2", orders[1].amount(), "\"RETURNED\", \"reason\": \"MD07\", \"refundReference\": \"S9\"");
            for (String message : List.of(
                    "<poison/>",
                    returned,
                    returned,
                    notice.formatted(file + "-1", orders[0].amount(), "\"SETTLED\""))) {
                producer.send(new ProducerRecord<>(TOPIC, message)).get();
            }
        }
        try {
            // No payment's event is named, so the instructions that other tests left stay where they are.
            applyChannels(
                    "{name: clearing, type: kafka, codes: [PAYMENT_RETURNED], topic: returned, noticeTopic: %s, bootstrapServers: '%s'}"
                            .formatted(TOPIC, kafka.bootstrapServers()));
            Updates.await(gateway, file, "ACSC", "RJCT MD07");
            assertThat(gateway.console().output("h2h:notices")).contains("Reading from kafka");
            assertThat(gateway.console().output("h2h:audit")).contains("NOTICES_NOT_RECORDED", "<poison/>");
        } finally {
            applyChannels("");
        }
    }

    @Test
    public void aReturnedPaymentMayBeSentAgainAndMonthEndStillAgreesWithTheCore() throws Exception {
        PaymentOrder[] orders = {otherBank(), otherBank()};
        String file = gateway.send(pain001(orders)).fileId();

        gateway.console().output("h2h:settle", file + "-1", orders[0].amount().toPlainString(), "EUR");
        gateway.console()
                .output(
                        "h2h:return",
                        "--reason",
                        "AC04",
                        "--refund",
                        "S9",
                        file + "-2",
                        orders[1].amount().toPlainString(),
                        "EUR");

        Updates.await(gateway, file, "ACSC", "RJCT AC04");
        assertThat(gateway.send(pain001(orders)).statuses()).containsExactly("RJCT AM05", "ACSP");

        LocalDate today = SandboxBank.today();
        String from = today.minusDays(1).toString();
        assertThat(gateway.console()
                        .json("h2h:reconcile", from, today.toString())
                        .findValuesAsText("state"))
                .contains("SETTLED", "RETURNED");
        String rows = gateway.core().ledger().stream()
                .filter(entry -> entry.paymentId().equals(file + "-2"))
                .map(entry -> String.join(
                        ",",
                        entry.paymentId(),
                        entry.trnId(),
                        entry.amount().toPlainString(),
                        entry.debitAccount(),
                        entry.creditAccount()))
                .collect(Collectors.joining("\n", "payment_id,reference,amount,debit_account,credit_account\n", ""));
        Path extract = Files.writeString(gateway.newFile("extract.csv"), rows);
        String export = gateway.console()
                .run("h2h:reconcile", "--extract", extract.toString(), from, today.toString())
                .out();
        assertThat(export.lines().filter(line -> line.contains(file)))
                .singleElement()
                .asString()
                .startsWith("NOT_IN_CORE")
                .contains(file + "-1");
    }

    private void applyChannels(String channels) throws IOException {
        gateway.applyYaml("events: [" + channels + "]");
    }
}
