package io.h2h.doctor;

import io.h2h.api.Settings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/**
 * How this node is set up.
 *
 * @param configurations the files in etc, by name without {@code .cfg}
 * @param properties the system's
 * @param bundles the gateway's and its plugins', by symbolic name, with the versions that are active
 */
record Installation(Map<String, Settings> configurations, Map<String, String> properties, Map<String, String> bundles) {
    static final String DATABASE = "org.ops4j.datasource-h2h";
    static final String HTTP = "io.h2h.http";
    static final String MAILBOX = "io.h2h.mailbox";
    static final String FINACLE = "io.h2h.finacle";

    Settings settings(String name) {
        return configurations.getOrDefault(name, Settings.NONE);
    }

    boolean has(String name) {
        return configurations.containsKey(name);
    }

    String property(String name, String fallback) {
        return properties.getOrDefault(name, fallback);
    }

    boolean flag(String name) {
        return Boolean.parseBoolean(properties.get(name));
    }

    Path folder(String property) {
        return Path.of(Objects.requireNonNull(properties.get(property), property));
    }

    static boolean isLoopback(String host) {
        InetSocketAddress address = new InetSocketAddress(host, 0);
        return !address.isUnresolved() && address.getAddress().isLoopbackAddress();
    }
}
