package io.h2h.flows.content;

import static java.util.Objects.requireNonNull;

import io.h2h.flows.plan.Limits;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** A message's body and headers as JSON, which is how the database holds them. */
public final class Snapshots {
    private Snapshots() {}

    public static String of(Message message, Limits limits) {
        Object body = message.getBody();
        Map<String, @Nullable Object> snapshot = new LinkedHashMap<>();
        snapshot.put("headers", Values.dataIn(message.getHeaders()));
        if (Values.isBinary(body)) {
            snapshot.put("bytes", Base64.getEncoder().encodeToString(Values.bytes(body)));
        } else {
            snapshot.put("body", body);
        }
        String json = Values.toJson(snapshot);
        if (json.length() > limits.bodyBytes()) {
            throw Limits.reached("bodyBytes", limits.bodyBytes());
        }
        return json;
    }

    public static Exchange restore(String json, CamelContext camel) {
        Map<?, ?> snapshot = (Map<?, ?>) requireNonNull(Values.fromJson(json));
        Exchange exchange = new DefaultExchange(camel);
        Message message = exchange.getIn();
        ((Map<?, ?>) requireNonNull(snapshot.get("headers")))
                .forEach((name, value) -> message.setHeader(name.toString(), value));
        message.setBody(
                snapshot.get("bytes") instanceof String bytes
                        ? Base64.getDecoder().decode(bytes)
                        : snapshot.get("body"));
        return exchange;
    }
}
