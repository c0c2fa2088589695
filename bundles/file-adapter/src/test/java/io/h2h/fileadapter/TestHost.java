package io.h2h.fileadapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.testing.EmptyConfig;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The configuration and the store, in memory. */
class TestHost extends EmptyConfig implements Reception {
    record Received(String name, String content) {}

    interface Hook {
        void run() throws IOException;
    }

    volatile List<ChannelConfig> channels = List.of();
    /** Runs once, after the next commit and before the channel hears of it. */
    volatile Hook afterCommit = () -> {};

    private final Map<String, Received> stored = new LinkedHashMap<>();

    @Override
    public String receive(ChannelConfig channel, String name, String claim, String correlationId, InputStream content)
            throws IOException {
        Received file = new Received(name, new String(content.readAllBytes(), UTF_8));
        Hook hook;
        synchronized (this) {
            stored.putIfAbsent(claim, file);
            hook = afterCommit;
            afterCommit = () -> {};
        }
        hook.run();
        return "ID-" + claim;
    }

    synchronized List<Received> received() {
        return new ArrayList<>(stored.values());
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return channels.stream().filter(channel -> channel.type().equals(type)).toList();
    }
}
