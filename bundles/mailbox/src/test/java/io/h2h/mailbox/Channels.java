package io.h2h.mailbox;

import io.h2h.host.config.ChannelConfig;
import io.h2h.host.testing.EmptyConfig;
import java.util.List;

/** A configuration that holds only channels. */
final class Channels extends EmptyConfig {
    private volatile List<ChannelConfig> enabled = List.of();

    void set(ChannelConfig... channels) {
        enabled = List.of(channels);
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return enabled.stream().filter(channel -> channel.type().equals(type)).toList();
    }
}
