package io.h2h.http;

import io.h2h.api.Settings;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Partner;
import io.h2h.host.testing.EmptyConfig;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A configuration of partners with one HTTP channel each. */
final class Partners extends EmptyConfig {
    private volatile List<Partner> partners = List.of();

    void put(String id, boolean enabled, Map<String, Object> settings) {
        ChannelConfig channel = new ChannelConfig(id, "http", "http", enabled, "PAYMENT", new Settings(settings));
        Partner partner = new Partner(id, id, true, Set.of(), List.of(), List.of(channel), List.of());
        partners = Stream.concat(partners.stream().filter(other -> !other.id().equals(id)), Stream.of(partner))
                .toList();
    }

    @Override
    public List<Partner> partners() {
        return partners;
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return partners.stream()
                .flatMap(partner -> partner.channels().stream())
                .filter(ChannelConfig::enabled)
                .toList();
    }
}
