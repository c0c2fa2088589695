package io.h2h.kafka;

import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.BrokerAccess;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A channel's settings, checked. */
record KafkaSettings(String servers, String topic, BrokerAccess access, String saslMechanism) {
    static final String PLAIN = "PLAIN";

    private static final String SERVERS = "bootstrapServers";
    private static final String MECHANISM = "saslMechanism";
    private static final Pattern SERVER = Pattern.compile("([A-Za-z0-9._-]+|\\[[0-9A-Fa-f:]+]):([1-9]\\d{0,4})");
    private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,248}");

    static KafkaSettings of(Settings settings) {
        List<String> servers = Splitter.on(',').trimResults().splitToList(settings.text(SERVERS));
        List<String> hosts = servers.stream().map(KafkaSettings::hostOf).toList();
        BrokerAccess access = BrokerAccess.read(settings, hosts, SERVERS, "topic", MECHANISM);
        if (!TOPIC.matcher(settings.text("topic")).matches()) {
            throw new InvalidSetting(
                    "topic", "must be up to 249 letters, digits, '.', '_' or '-', starting with a letter or digit");
        }
        if (settings.has(MECHANISM) && access.login().isEmpty()) {
            throw new InvalidSetting(MECHANISM, "needs a user and a password");
        }
        return new KafkaSettings(
                String.join(",", servers),
                settings.text("topic"),
                access,
                settings.choice(MECHANISM, "SCRAM-SHA-512", "SCRAM-SHA-512", "SCRAM-SHA-256", PLAIN));
    }

    private static String hostOf(String server) {
        Matcher parts = SERVER.matcher(server);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            throw new InvalidSetting(SERVERS, "must be HOST:PORT, or several with commas between");
        }
        return parts.group(1);
    }
}
