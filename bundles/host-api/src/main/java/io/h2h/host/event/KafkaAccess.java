package io.h2h.host.event;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Secrets;
import java.security.Provider;
import java.security.Security;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How to reach a Kafka cluster, for events and for partners' channels alike. */
public record KafkaAccess(String servers, BrokerAccess access, String saslMechanism) {
    private static final String PLAIN = "PLAIN";
    private static final String SERVERS = "bootstrapServers";
    private static final String MECHANISM = "saslMechanism";
    private static final Pattern SERVER = Pattern.compile("([A-Za-z0-9._-]+|\\[[0-9A-Fa-f:]+]):([1-9]\\d{0,4})");
    private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,248}");

    /** Refuses any key but its own and the caller's. */
    public static KafkaAccess read(Settings settings, String... callersKeys) {
        List<String> servers = Arrays.stream(settings.text(SERVERS).split(",", -1))
                .map(String::strip)
                .toList();
        BrokerAccess access = BrokerAccess.read(
                settings,
                servers.stream().map(KafkaAccess::hostOf).toList(),
                Stream.concat(Stream.of(SERVERS, MECHANISM), Stream.of(callersKeys))
                        .toArray(String[]::new));
        if (settings.has(MECHANISM) && access.login().isEmpty()) {
            throw new InvalidSetting(MECHANISM, "needs a user and a password");
        }
        return new KafkaAccess(
                String.join(",", servers),
                access,
                settings.choice(MECHANISM, "SCRAM-SHA-512", "SCRAM-SHA-512", "SCRAM-SHA-256", PLAIN));
    }

    /** A required setting that names a topic. */
    public static String topic(Settings settings, String key) {
        if (!TOPIC.matcher(settings.text(key)).matches()) {
            throw new InvalidSetting(
                    key, "must be up to 249 letters, digits, '.', '_' or '-', starting with a letter or digit");
        }
        return settings.text(key);
    }

    /** Kafka's SASL adds providers to the whole JVM, where they would outlive the bundle of this class. */
    public static void removeSaslProviders(Class<?> ofBundle) {
        for (Provider provider : Security.getProviders()) {
            if (ofBundle.getClassLoader().equals(provider.getClass().getClassLoader())) {
                Security.removeProvider(provider.getName());
            }
        }
    }

    /** For any of Kafka's clients, with the secrets as they are now. Never to be logged. */
    public Map<String, Object> clientProperties() {
        Map<String, Object> properties = new HashMap<>();
        properties.put("metric.reporters", "");
        properties.put("enable.metrics.push", "false");
        properties.put(
                "security.protocol",
                (access.login().isPresent() ? "SASL_" : "") + (access.tls() ? "SSL" : "PLAINTEXT"));
        access.trustedCertificates().ifPresent(reference -> {
            properties.put("ssl.truststore.type", "PEM");
            properties.put("ssl.truststore.certificates", Secrets.text(reference));
        });
        access.login().ifPresent(login -> {
            String module = saslMechanism.equals(PLAIN) ? "plain.PlainLoginModule" : "scram.ScramLoginModule";
            properties.put("sasl.mechanism", saslMechanism);
            properties.put(
                    "sasl.jaas.config",
                    "org.apache.kafka.common.security." + module + " required username=" + quoted(login.user())
                            + " password=" + quoted(Secrets.text(login.passwordReference())) + ";");
        });
        return properties;
    }

    private static String hostOf(String server) {
        Matcher parts = SERVER.matcher(server);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            throw new InvalidSetting(SERVERS, "must be HOST:PORT, or several with commas between");
        }
        return parts.group(1);
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
