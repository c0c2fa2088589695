package io.h2h.host.step;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import java.util.Optional;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** The configuration under which one phase of one file runs, and what its steps tell each other and the host. */
public final class FileScope {
    public static final String PROPERTY = "h2h.scope";

    private final Bank bank;
    private final Partner partner;
    private final IntegrationProfile profile;
    private final String channelName;
    private volatile @Nullable String signature;
    private volatile @Nullable UUID unpackedKey;

    public FileScope(Bank bank, Partner partner, IntegrationProfile profile, String channelName) {
        this.bank = bank;
        this.partner = partner;
        this.profile = profile;
        this.channelName = channelName;
    }

    public static FileScope of(Exchange exchange) {
        if (exchange.getProperty(PROPERTY) instanceof FileScope scope) {
            return scope;
        }
        throw new IllegalStateException("This works only inside a step of a profile");
    }

    public Bank bank() {
        return bank;
    }

    public Partner partner() {
        return partner;
    }

    public IntegrationProfile profile() {
        return profile;
    }

    /** The channel that the file came in on, as configured now. */
    public ChannelConfig channel() {
        return partner.channel(channelName)
                .orElseThrow(() -> new GatewayException(
                        ErrorCode.SYS_003, "Partner " + partner.id() + " has no channel '" + channelName + "'."));
    }

    /** Says who signed and when. Call it only after the last byte is verified; without it, intake commits nothing. */
    public void signatureProven(String description) {
        signature = description;
    }

    /** Gives the {@link ContentKey} of what an archive held, since packing a file again makes other bytes. */
    public void unpacked(UUID contentKey) {
        unpackedKey = contentKey;
    }

    public Optional<UUID> unpackedKey() {
        return Optional.ofNullable(unpackedKey);
    }

    public Optional<String> signature() {
        return Optional.ofNullable(signature);
    }
}
