package io.h2h.rabbitmq;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.BrokerAccess;
import java.util.List;

/** A channel's settings, checked. */
record RabbitSettings(String host, int port, String virtualHost, String exchange, BrokerAccess access) {
    static RabbitSettings of(Settings settings) {
        String host = settings.text("host");
        if (!host.matches("[A-Za-z0-9._-]+|[0-9A-Fa-f]*(:[0-9A-Fa-f]*){2,7}")) {
            throw new InvalidSetting("host", "must be a host's name or address, with no port");
        }
        BrokerAccess access = BrokerAccess.read(settings, List.of(host), "host", "port", "virtualHost", "exchange");
        if (!settings.text("exchange").matches("[A-Za-z0-9._:-]{1,255}")) {
            throw new InvalidSetting("exchange", "must be 1 to 255 letters, digits, '.', '_', ':' or '-'");
        }
        return new RabbitSettings(
                host,
                (int) settings.number("port", access.tls() ? 5671 : 5672, 1, 65_535),
                settings.text("virtualHost", "/"),
                settings.text("exchange"),
                access);
    }

    String describe() {
        return "RabbitMQ at " + host + ":" + port;
    }
}
