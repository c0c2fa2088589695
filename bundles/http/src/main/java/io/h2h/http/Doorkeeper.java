package io.h2h.http;

import com.google.common.net.InetAddresses;
import io.h2h.api.InvalidSetting;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpRefusal;
import io.h2h.host.operator.ApiTokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the channel that credentials open, from memory. */
final class Doorkeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Doorkeeper.class);

    /** A channel that is being served. */
    record Door(ChannelConfig channel, ChannelRules rules, Allowance allowance, Lanes lanes) {}

    private record Name(String partnerId, String channel) {}

    private record Doors(List<Partner> source, Map<Name, Door> byName, Map<String, List<Door>> byCertificate) {}

    private final ConfigResolver config;
    private final StoredTokens tokens;
    private final Map<Name, Allowance> allowances = new HashMap<>();
    private final Map<String, Lanes> lanes = new HashMap<>();
    private volatile Doors doors = new Doors(List.of(), Map.of(), Map.of());

    Doorkeeper(ConfigResolver config, StoredTokens tokens) {
        this.config = config;
        this.tokens = tokens;
    }

    /** Every failure of the credentials gets the same answer, so that none tells which partners exist. */
    Door admit(Credentials credentials) {
        Door door = find(credentials);
        if (door == null) {
            throw new HttpRefusal(
                    HttpStatus.UNAUTHORIZED_401,
                    "The bearer token or client certificate is missing, unknown or withdrawn, or the channel is disabled.");
        }
        if (!door.rules().allows(credentials.address())) {
            throw new HttpRefusal(
                    HttpStatus.FORBIDDEN_403,
                    "You may not call from " + InetAddresses.toAddrString(credentials.address()) + ".");
        }
        return door;
    }

    boolean stillAdmits(Credentials credentials, ChannelConfig channel) {
        Door door = find(credentials);
        return door != null
                && nameOf(door.channel()).equals(nameOf(channel))
                && door.rules().allows(credentials.address());
    }

    boolean serves(ChannelConfig channel) {
        return current().byName().containsKey(nameOf(channel));
    }

    @Override
    public synchronized void close() {
        lanes.values().forEach(Lanes::close);
    }

    private @Nullable Door find(Credentials credentials) {
        String tokenHash = credentials.tokenHash();
        Door door = tokenHash != null ? byToken(tokenHash) : byCertificate(credentials.fingerprint());
        if (door == null) {
            return null;
        }
        Set<String> certificates = door.rules().certificates();
        return certificates.isEmpty() || credentials.showsOneOf(certificates) ? door : null;
    }

    private @Nullable Door byToken(String hash) {
        ApiTokens.Token token = tokens.live(hash);
        return token == null ? null : current().byName().get(new Name(token.partner(), token.channel()));
    }

    private @Nullable Door byCertificate(@Nullable String fingerprint) {
        List<Door> claimants = current().byCertificate().getOrDefault(fingerprint, List.of());
        return claimants.size() == 1 ? claimants.get(0) : null;
    }

    private Doors current() {
        Doors known = doors;
        return isCurrent(known) ? known : rebuild();
    }

    @SuppressWarnings("ReferenceEquality") // The resolver returns the same instance until something changes.
    private boolean isCurrent(Doors known) {
        return known.source() == config.partners();
    }

    private synchronized Doors rebuild() {
        if (isCurrent(doors)) {
            return doors;
        }
        Doors next = new Doors(config.partners(), new HashMap<>(), new HashMap<>());
        for (ChannelConfig channel : config.channels(Caller.CHANNEL_TYPE)) {
            try {
                add(next, channel);
            } catch (InvalidSetting e) {
                LOG.error("Channel {} of {} is not served: {}", channel.name(), channel.partnerId(), e.getMessage());
            }
        }
        doors = next;
        return next;
    }

    private void add(Doors next, ChannelConfig channel) {
        Door door = new Door(
                channel,
                ChannelRules.of(channel.settings()),
                allowances.computeIfAbsent(nameOf(channel), unused -> new Allowance()),
                lanes.computeIfAbsent(channel.partnerId(), Lanes::of));
        next.byName().put(nameOf(channel), door);
        for (String fingerprint :
                door.rules().needsToken() ? Set.<String>of() : door.rules().certificates()) {
            List<Door> claimants = next.byCertificate().computeIfAbsent(fingerprint, unused -> new ArrayList<>());
            claimants.add(door);
            if (claimants.size() > 1) {
                LOG.error(
                        "Certificate {} alone opens nothing: both {} and {} list it",
                        fingerprint,
                        nameOf(claimants.get(0).channel()),
                        nameOf(channel));
            }
        }
    }

    private static Name nameOf(ChannelConfig channel) {
        return new Name(channel.partnerId(), channel.name());
    }
}
