package io.h2h.mailbox;

import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import java.util.List;
import java.util.Optional;
import javax.xml.validation.Schema;

/** A configuration that holds only channels. */
final class Channels implements ConfigResolver {
    private volatile List<ChannelConfig> enabled = List.of();

    void set(ChannelConfig... channels) {
        enabled = List.of(channels);
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return enabled.stream().filter(channel -> channel.type().equals(type)).toList();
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
        throw new IllegalArgumentException("No profile " + id);
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return Optional.empty();
    }
}
