package io.h2h.mailbox;

import io.h2h.api.InvalidSetting;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import java.security.PublicKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who may use which mailbox, by the configuration of this moment. */
final class Logins {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);

    private final ConfigResolver config;
    private List<ChannelConfig> indexed = List.of();
    private Map<Identity, ChannelConfig> channels = Map.of();

    record Identity(String user, String fingerprint) {}

    /** What a connection proved, and the mailbox that this opened. */
    record Login(Identity identity, MailboxId mailbox) {}

    Logins(ConfigResolver config) {
        this.config = config;
    }

    Optional<Login> find(String user, PublicKey key) {
        Identity identity = new Identity(user, SshKeys.fingerprint(key));
        return channelOf(identity).map(channel -> new Login(identity, MailboxId.of(channel)));
    }

    /** Empty once the login no longer leads to the same mailbox. */
    Optional<ChannelConfig> current(Login login) {
        return channelOf(login.identity())
                .filter(channel -> MailboxId.of(channel).equals(login.mailbox()));
    }

    private synchronized Optional<ChannelConfig> channelOf(Identity identity) {
        List<ChannelConfig> now = config.channels(Credentials.CHANNEL_TYPE);
        if (!now.equals(indexed)) {
            channels = index(now);
            indexed = now;
        }
        return Optional.ofNullable(channels.get(identity));
    }

    private static Map<Identity, ChannelConfig> index(List<ChannelConfig> all) {
        Map<Identity, ChannelConfig> index = new HashMap<>();
        Set<Identity> ambiguous = new HashSet<>();
        for (ChannelConfig channel : all) {
            for (Identity identity : identities(channel)) {
                ChannelConfig other = index.put(identity, channel);
                if (other != null) {
                    ambiguous.add(identity);
                    LOG.error(
                            "Mailboxes {} and {} share user {} and key {}, which therefore opens neither",
                            MailboxId.of(other),
                            MailboxId.of(channel),
                            identity.user(),
                            identity.fingerprint());
                }
            }
        }
        index.keySet().removeAll(ambiguous);
        return index;
    }

    private static Set<Identity> identities(ChannelConfig channel) {
        Set<Identity> identities = new HashSet<>();
        try {
            Credentials credentials = Credentials.of(channel.settings());
            String user = credentials.user().orElse(channel.partnerId());
            credentials.keys().forEach(key -> identities.add(new Identity(user, SshKeys.fingerprint(key))));
        } catch (InvalidSetting e) {
            // It was applied while this bundle was absent. Other partners must not suffer for it.
            LOG.error("Mailbox {} is closed: {}", MailboxId.of(channel), e.getMessage());
        }
        return identities;
    }
}
