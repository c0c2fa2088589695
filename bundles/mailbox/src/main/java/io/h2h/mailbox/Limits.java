package io.h2h.mailbox;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.channel.Reception;
import java.time.Duration;

/** The limits that an operator can change. docs/mailbox.md explains each. */
record Limits(
        int maxConnections,
        int maxSessionsPerUser,
        int maxOpenHandles,
        long maxFileBytes,
        int maxUnfinishedFiles,
        long maxUnfinishedBytes,
        Duration authTimeout,
        Duration idleTimeout,
        Duration drainTimeout,
        Duration unfinishedExpiry) {

    private static final int MAX_COUNT = 100_000;

    static Limits of(Settings settings) {
        return new Limits(
                (int) settings.number("maxConnections", 256, 1, MAX_COUNT),
                (int) settings.number("maxSessionsPerUser", 10, 1, MAX_COUNT),
                (int) settings.number("maxOpenHandles", 64, 1, MAX_COUNT),
                settings.number("maxFileBytes", Reception.MAX_FILE_BYTES, 1, Reception.MAX_FILE_BYTES),
                (int) settings.number("maxUnfinishedFiles", 1000, 1, MAX_COUNT),
                settings.number("maxUnfinishedBytes", 4 * Reception.MAX_FILE_BYTES, 1, 1L << 50),
                positive(settings, "authTimeout", Duration.ofSeconds(30)),
                positive(settings, "idleTimeout", Duration.ofMinutes(10)),
                settings.duration("drainTimeout", Duration.ofSeconds(20)),
                positive(settings, "unfinishedExpiry", Duration.ofDays(7)));
    }

    private static Duration positive(Settings settings, String key, Duration fallback) {
        Duration time = settings.duration(key, fallback);
        if (time.isZero()) {
            throw new InvalidSetting(key, "must be more than zero");
        }
        return time;
    }
}
