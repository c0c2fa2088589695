package io.h2h.http;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Secrets;
import io.h2h.host.container.ComponentSettings;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The contents of etc/io.h2h.http.cfg.
 *
 * @param partners null where the node serves none
 * @param operators null where they have no port; the same as {@code partners} where they share it
 */
record ListenerSettings(
        @Nullable InetSocketAddress partners,
        @Nullable InetSocketAddress operators,
        @Nullable Tls tls,
        Path spoolDirectory,
        int maxConnections,
        int maxConnectionsPerAddress,
        Duration idleTimeout,
        Duration drainTimeout) {

    static ListenerSettings of(Map<String, Object> properties) {
        Settings settings = ComponentSettings.of(properties);
        settings.allowOnly(
                "host",
                "port",
                "operatorHost",
                "operatorPort",
                "operatorPaths",
                "keyStore",
                "keyStorePassword",
                "spoolDirectory",
                "maxConnections",
                "maxConnectionsPerAddress",
                "idleTimeout",
                "drainTimeout");
        Tls tls = settings.has("keyStore")
                ? new Tls(Secrets.reference(settings, "keyStore"), Secrets.reference(settings, "keyStorePassword"))
                : null;
        InetSocketAddress partners = address(settings, "host", "port", tls != null);
        InetSocketAddress operators = address(settings, "operatorHost", "operatorPort", tls != null);
        if (partners == null && operators == null) {
            throw new InvalidSetting("port", "is required, unless there is an operatorPort");
        }
        if (operators != null && operators.equals(partners)) {
            throw new InvalidSetting(
                    "operatorPort", "must differ from port; to share that, set operatorPaths to shared instead");
        }
        if (settings.choice("operatorPaths", "separate", "separate", "shared").equals("shared")) {
            if (operators != null) {
                throw new InvalidSetting("operatorPaths", "cannot be shared while there is an operatorPort");
            }
            operators = partners;
        }
        Path spools = Path.of(settings.text("spoolDirectory", System.getProperty("java.io.tmpdir")));
        if (!Files.isDirectory(spools) || !Files.isWritable(spools)) {
            throw new InvalidSetting("spoolDirectory", "must be a writable directory, which " + spools + " is not");
        }
        Duration idleTimeout = settings.duration("idleTimeout", Duration.ofSeconds(30));
        if (idleTimeout.isZero()) {
            throw new InvalidSetting("idleTimeout", "must be above zero");
        }
        return new ListenerSettings(
                partners,
                operators,
                tls,
                spools,
                (int) settings.number("maxConnections", 2000, 1, 100_000),
                (int) settings.number("maxConnectionsPerAddress", 250, 1, 100_000),
                idleTimeout,
                settings.duration("drainTimeout", Duration.ofSeconds(30)));
    }

    private static @Nullable InetSocketAddress address(
            Settings settings, String hostKey, String portKey, boolean secure) {
        if (!settings.has(portKey)) {
            return null;
        }
        String host = settings.text(hostKey, "127.0.0.1");
        InetSocketAddress address = new InetSocketAddress(host, (int) settings.number(portKey, 1, 1, 65_535));
        if (host.isBlank() || address.isUnresolved()) {
            throw new InvalidSetting(hostKey, "must be an address; 0.0.0.0 stands for all");
        }
        if (!secure && !address.getAddress().isLoopbackAddress()) {
            throw new InvalidSetting(
                    hostKey, "must be a loopback address while there is no keyStore: plain HTTP stays on this machine");
        }
        return address;
    }
}
