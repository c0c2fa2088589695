package io.h2h.kafkaingress;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Settings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.channel.SinglePayments.Submission;
import io.h2h.host.config.ChannelConfig;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class HandoverTest {
    private static final ChannelConfig CHANNEL =
            new ChannelConfig("ACME", "kafka", "kafka", true, "PAYMENT", Settings.NONE);
    private static final String PAYMENT =
            "{\"debitAccount\":\"1\",\"creditAccount\":\"2\",\"amount\":1.50,\"currency\":\"EUR\",\"narrative\":\"-----BEGIN PGP \"}";
    private static final SinglePayments PAYS = (channel, key, payment, correlationId) -> new Submission(
            completedFuture("F-1"),
            completedFuture(new PaymentResult("F-1", payment.toPayment(LocalDate.EPOCH), Status.ACSC, null, "T1")));

    @Test
    void aPaymentIsToldFromAFileHoweverItWasSaved() throws Exception {
        assertThat(types(
                        PAYS,
                        message(("\uFEFF\r\n " + PAYMENT + "\r\n").getBytes(UTF_8)),
                        message(PAYMENT.getBytes(UTF_16)),
                        message("\uFEFF\r\n-----BEGIN PGP MESSAGE-----".getBytes(UTF_8)),
                        message(new byte[] {(byte) 0x85, 1}),
                        message("<Document/>".getBytes(UTF_8), "file-name", "pay.xml")))
                .containsExactly("payment", "payment", "file", "file", "file");
    }

    @Test
    void aBadHeaderRefusesOnlyItsOwnMessage() throws Exception {
        byte[] payment = PAYMENT.getBytes(UTF_8);
        assertThat(types(
                        PAYS,
                        message(payment, "Idempotency-Key", "a\0b"),
                        message(payment, "File-Name", "../x"),
                        message(payment, "X-Correlation-Id", "x".repeat(2_000_000))))
                .containsExactly("refusal", "refusal", "payment");
    }

    @Test
    void anyBytesGetOneAnswer() throws Exception {
        Random random = new Random(6);
        List<Message> messages = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            byte[] bytes = PAYMENT.substring(0, i % 2 == 0 ? PAYMENT.length() : 1 + random.nextInt(8))
                    .getBytes(UTF_8);
            for (int changes = random.nextInt(4); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
            }
            messages.add(message(bytes));
        }
        assertThat(types(PAYS, messages.toArray(Message[]::new))).hasSize(2000).contains("payment", "file", "refusal");
    }

    @Test
    void thePartnersFaultIsAnsweredAndTheGatewaysIsNot() throws Exception {
        Message payment = message(PAYMENT.getBytes(UTF_8));
        assertThat(types(failing(ErrorCode.SEC_010), payment)).containsExactly("refusal");
        assertThatThrownBy(() -> types(failing(ErrorCode.SYS_004), payment)).hasMessageContaining("SYS_004");
    }

    private static SinglePayments failing(ErrorCode code) {
        var failure = new GatewayException(code, "No.");
        return (channel, key, payment, correlationId) -> new Submission(failedFuture(failure), failedFuture(failure));
    }

    private static List<String> types(SinglePayments payments, Message... messages) throws Exception {
        Handover handover = new Handover((channel, name, claim, correlationId, content) -> "F", payments);
        ObjectMapper mapper = new ObjectMapper();
        List<String> types = new ArrayList<>();
        for (Reply reply : handover.take(CHANNEL, List.of(messages)).replies()) {
            JsonNode json = mapper.readTree(reply.to("replies").value());
            types.add(json.path("type").asText());
        }
        return types;
    }

    private static Message message(byte[] value, String... header) {
        var record = new ConsumerRecord<>("orders", 0, 0, new byte[0], value);
        if (header.length > 0) {
            record.headers().add(header[0], header[1].getBytes(UTF_8));
        }
        return new Message(record);
    }
}
