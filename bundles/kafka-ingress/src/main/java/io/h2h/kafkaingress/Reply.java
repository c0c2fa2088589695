package io.h2h.kafkaingress;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.api.Headers;
import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A record for the reply topic. */
final class Reply {
    private static final String TYPE = "Reply-Type";

    private final byte[] key;
    private final byte[] value;
    private final Map<String, String> headers = new LinkedHashMap<>();

    private Reply(String type, byte[] key, byte[] value) {
        this.key = key;
        this.value = value;
        headers.put(TYPE, type);
    }

    /** The message is not stored. */
    static Reply refusal(Origin origin, Problem reason) {
        return answer("refusal", origin, object(), Status.RJCT, reason);
    }

    static Reply file(Origin origin, String fileId, String name) {
        return answer("file", origin, object().put("fileId", fileId).put("name", name), Status.RCVD, null);
    }

    static Reply payment(
            Origin origin, String id, String reference, Status status, @Nullable Problem reason, String coreReference) {
        ObjectNode json =
                object().put("paymentId", id).put("reference", reference).put("coreReference", coreReference);
        return answer("payment", origin, json, status, reason);
    }

    /** @param sha256 of the whole report, which marks its last part */
    static Reply reportPart(String name, int number, byte[] bytes, @Nullable String sha256) {
        Reply reply = new Reply("report", name.getBytes(UTF_8), bytes);
        reply.headers.put("Report-Part", Integer.toString(number));
        if (sha256 != null) {
            reply.headers.put("Report-Sha256", sha256);
        }
        return reply;
    }

    ProducerRecord<byte[], byte[]> to(String topic) {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, key, value);
        headers.forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
        return record;
    }

    private static Reply answer(String type, Origin origin, ObjectNode json, Status status, @Nullable Problem reason) {
        json.put("type", type).put("status", status.name());
        if (reason != null) {
            // What delays a payment can name the bank's insides.
            Problem shown = reason.code().retryable()
                    ? new Problem(reason.code(), reason.code().meaning() + ".")
                    : reason;
            json.putObject("reason")
                    .put("code", reason.code().name())
                    .put("isoReason", reason.isoReason())
                    .put("detail", shown.sentence());
        }
        json.putObject("message")
                .put("topic", origin.topic())
                .put("partition", origin.partition())
                .put("offset", origin.offset());
        Reply reply = new Reply(type, origin.key(), json.toString().getBytes(UTF_8));
        String correlationId = origin.correlationId();
        if (correlationId != null) {
            reply.headers.put(Headers.CORRELATION_ID, correlationId);
        }
        return reply;
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
