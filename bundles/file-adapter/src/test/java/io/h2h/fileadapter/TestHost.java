package io.h2h.fileadapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.host.channel.Reception;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.validation.Schema;

/** The configuration and the store, in memory. */
class TestHost implements ConfigResolver, Reception {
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

    @Override
    public Optional<Bank> bank() {
        return Optional.empty();
    }

    @Override
    public List<Partner> partners() {
        return List.of();
    }

    @Override
    public Optional<Partner> partner(String partnerId) {
        return Optional.empty();
    }

    @Override
    public Optional<IntegrationProfile> currentProfile(String partnerId, String messageType) {
        return Optional.empty();
    }

    @Override
    public IntegrationProfile profile(long id) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return Optional.empty();
    }
}
