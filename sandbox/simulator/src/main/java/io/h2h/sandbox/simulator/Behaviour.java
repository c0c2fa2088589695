package io.h2h.sandbox.simulator;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** How the simulator has been told to misbehave. Only the counts of drops change once it is in force. */
final class Behaviour {
    private static final JsonFactory JSON = new JsonFactory();

    private final Map<String, String> errorCodeByAccount = new TreeMap<>();
    private final AtomicInteger dropsBefore = new AtomicInteger();
    private final AtomicInteger dropsAfter = new AtomicInteger();
    private int latencyMs;

    static Behaviour parse(String text) throws IOException {
        Behaviour behaviour = new Behaviour();
        try (JsonParser json = JSON.createParser(text)) {
            require(json.nextToken() == JsonToken.START_OBJECT, "send a JSON object");
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                switch (key) {
                    case "latencyMs" -> behaviour.latencyMs = count(json, key);
                    case "dropBeforePosting" -> behaviour.dropsBefore.set(count(json, key));
                    case "dropAfterPosting" -> behaviour.dropsAfter.set(count(json, key));
                    case "reject" -> behaviour.readRejections(json);
                    default ->
                        throw new IllegalArgumentException("'" + key
                                + "' is not known; use latencyMs, reject, dropAfterPosting, dropBeforePosting");
                }
            }
        }
        return behaviour;
    }

    @Nullable
    String errorCodeFor(String account) {
        return errorCodeByAccount.get(account);
    }

    boolean dropsBeforePosting() {
        return takeOne(dropsBefore);
    }

    boolean dropsAfterPosting() {
        return takeOne(dropsAfter);
    }

    /** From the request's arrival, so that the simulator's own work is part of the latency, not on top of it. */
    void delay(long arrivedNanos) throws InterruptedException {
        long due = arrivedNanos + TimeUnit.MILLISECONDS.toNanos(latencyMs);
        for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
            LockSupport.parkNanos(left);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }

    String toJson() throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("latencyMs", latencyMs);
            json.writeObjectFieldStart("reject");
            for (Map.Entry<String, String> rejection : errorCodeByAccount.entrySet()) {
                json.writeStringField(rejection.getKey(), rejection.getValue());
            }
            json.writeEndObject();
            json.writeNumberField("dropAfterPosting", dropsAfter.get());
            json.writeNumberField("dropBeforePosting", dropsBefore.get());
            json.writeEndObject();
        }
        return text.toString();
    }

    private void readRejections(JsonParser json) throws IOException {
        require(json.nextToken() == JsonToken.START_OBJECT, "'reject' must map accounts to error codes");
        for (String account = json.nextFieldName(); account != null; account = json.nextFieldName()) {
            require(json.nextToken().isScalarValue(), "the error code of '" + account + "' must be text");
            errorCodeByAccount.put(account, json.getText());
        }
    }

    private static int count(JsonParser json, String key) throws IOException {
        require(
                json.nextToken() == JsonToken.VALUE_NUMBER_INT && json.getIntValue() >= 0,
                "'" + key + "' must be a whole number from 0");
        return json.getIntValue();
    }

    private static boolean takeOne(AtomicInteger remaining) {
        return remaining.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    }

    private static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
