package io.h2h.reconcile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.h2h.host.event.Inbox;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A notice as clearing publishes it. Fields that are not known are passed over. */
final class NoticeJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final Map<String, String> NAMES =
            Map.of("payment_id", "paymentId", "refund_reference", "refundReference");

    private NoticeJson() {}

    /** Throws an {@link IllegalArgumentException} for anything but one whole notice. */
    static Notice read(byte[] body) {
        if (body.length > Inbox.MAX_BYTES) {
            throw new IllegalArgumentException("It is longer than " + Inbox.MAX_BYTES + " bytes.");
        }
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json = JSON.createParser(body)) {
            boolean object = json.nextToken() == JsonToken.START_OBJECT;
            while (object && json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                JsonToken value = json.nextToken();
                // A number's text is as it was written, so an amount stays exact.
                if (value.isScalarValue() && value != JsonToken.VALUE_NULL) {
                    fields.put(name, json.getText());
                }
                json.skipChildren();
            }
            if (!object || json.nextToken() != null) {
                throw new IllegalArgumentException("It is not one JSON object.");
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("It is not well-formed JSON.", e);
        }
        return Notice.of(column -> fields.getOrDefault(NAMES.getOrDefault(column, column), ""));
    }
}
