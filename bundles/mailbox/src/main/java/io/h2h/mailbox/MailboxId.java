package io.h2h.mailbox;

import io.h2h.host.config.ChannelConfig;

/** A mailbox belongs to a channel, and keeps its files when the user or the keys change. */
record MailboxId(String partnerId, String channelName) {
    static MailboxId of(ChannelConfig channel) {
        return new MailboxId(channel.partnerId(), channel.name());
    }

    @Override
    public String toString() {
        return partnerId + "/" + channelName;
    }
}
