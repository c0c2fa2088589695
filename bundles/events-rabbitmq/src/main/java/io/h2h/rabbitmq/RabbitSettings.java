package io.h2h.rabbitmq;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.BrokerAccess;
import java.util.List;

/** A channel's settings, checked. The queue of notices is empty if there is none. */
record RabbitSettings(
        String host, int port, String virtualHost, String exchange, String noticeQueue, BrokerAccess access) {
    static final String NOTICE_QUEUE = "noticeQueue";

    static RabbitSettings of(Settings settings) {
        String host = settings.text("host");
        if (!host.matches("[A-Za-z0-9._-]+|[0-9A-Fa-f]*(:[0-9A-Fa-f]*){2,7}")) {
            throw new InvalidSetting("host", "must be a host's name or address, with no port");
        }
        BrokerAccess access =
                BrokerAccess.read(settings, List.of(host), "host", "port", "virtualHost", "exchange", NOTICE_QUEUE);
        return new RabbitSettings(
                host,
                (int) settings.number("port", access.tls() ? 5671 : 5672, 1, 65_535),
                settings.text("virtualHost", "/"),
                name(settings, "exchange"),
                settings.has(NOTICE_QUEUE) ? name(settings, NOTICE_QUEUE) : "",
                access);
    }

    String describe() {
        return "RabbitMQ at " + host + ":" + port;
    }

    private static String name(Settings settings, String key) {
        if (!settings.text(key).matches("[A-Za-z0-9._:-]{1,255}")) {
            throw new InvalidSetting(key, "must be 1 to 255 letters, digits, '.', '_', ':' or '-'");
        }
        return settings.text(key);
    }
}
