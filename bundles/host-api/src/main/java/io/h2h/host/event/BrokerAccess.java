package io.h2h.host.event;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Connections;
import io.h2h.host.config.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings for TLS and login, which are the same for every broker.
 *
 * @param trustedCertificates a reference to certificates in PEM; without it, Java's own are trusted
 */
public record BrokerAccess(boolean tls, Optional<String> trustedCertificates, Optional<Login> login) {
    private static final String TRUSTED = "trustedCertificates";

    /** A user, and the reference to its password. */
    public record Login(String user, String passwordReference) {}

    /** Refuses any key but its own and the broker's. Events name people and accounts, so TLS is on unless they stay on this machine. */
    public static BrokerAccess read(Settings settings, List<String> hosts, String... brokersKeys) {
        settings.allowOnly(Stream.concat(Stream.of(brokersKeys), Stream.of("tls", TRUSTED, "user", "password"))
                .toArray(String[]::new));
        boolean tls =
                settings.flag("tls", settings.has(TRUSTED) || !hosts.stream().allMatch(Connections::isLoopback));
        if (settings.has(TRUSTED) && !(tls && Secrets.isReference(settings.text(TRUSTED)))) {
            throw new InvalidSetting(TRUSTED, "must be " + Secrets.FORMS + ", and needs tls: true");
        }
        return new BrokerAccess(
                tls,
                settings.has(TRUSTED) ? Optional.of(settings.text(TRUSTED)) : Optional.empty(),
                settings.has("user") || settings.has("password")
                        ? Optional.of(new Login(settings.text("user"), Secrets.reference(settings, "password")))
                        : Optional.empty());
    }
}
