package io.h2h.http;

import io.h2h.api.Settings;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.validation.Schema;

/** A configuration of partners with one HTTP channel each. */
final class Partners implements ConfigResolver {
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
    public Optional<Partner> partner(String partnerId) {
        return partners.stream()
                .filter(partner -> partner.id().equals(partnerId))
                .findFirst();
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return partners.stream()
                .flatMap(partner -> partner.channels().stream())
                .filter(ChannelConfig::enabled)
                .toList();
    }

    @Override
    public Optional<Bank> bank() {
        return Optional.empty();
    }

    @Override
    public Optional<IntegrationProfile> currentProfile(String partnerId, String messageType) {
        return Optional.empty();
    }

    @Override
    public IntegrationProfile profile(long id) {
        throw new IllegalArgumentException("No profile " + id);
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return Optional.empty();
    }
}
