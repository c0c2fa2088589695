package io.h2h.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.h2h.api.Settings;
import io.h2h.host.event.Event;
import io.h2h.host.event.EventBroker;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Takes events, refuses one code, or withholds its acknowledgement. */
final class ScriptedBroker implements EventBroker {
    private static final ObjectMapper JSON = new ObjectMapper();

    final List<JsonNode> received = new CopyOnWriteArrayList<>();
    final AtomicInteger refusals = new AtomicInteger();
    volatile String refusedCode = "";
    volatile CountDownLatch acknowledgement = new CountDownLatch(0);

    List<String> all(String field) {
        return received.stream().map(event -> event.path(field).asText()).toList();
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly();
    }

    @Override
    public Connection connect(Settings settings) {
        return new Connection() {
            @Override
            public void send(List<Event> events) throws IOException, InterruptedException {
                for (Event event : events) {
                    if (event.code().equals(refusedCode)) {
                        refusals.incrementAndGet();
                        throw new IOException("No room for " + refusedCode);
                    }
                    received.add(JSON.readTree(event.json()));
                }
                acknowledgement.await();
            }

            @Override
            public void close() {}
        };
    }
}
