package io.h2h.monitoring;

import io.h2h.host.operator.KeyCover;
import io.h2h.host.operator.Keys;
import io.h2h.monitoring.Families.Family;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Predicate;

/** When the bank and the enabled partners run out of OpenPGP keys. */
final class KeyMetrics {
    private KeyMetrics() {}

    static void add(Families out, Keys keys, Predicate<String> isEnabled) {
        Family expiry = out.gauge(
                "key_expiry_timestamp_seconds",
                "When the last key for a use ends; 0 with none. With no partner, the bank's.",
                "partner",
                "use");
        for (KeyCover cover : KeyCover.of(keys.list(null))) {
            String partnerId = cover.partnerId();
            if (partnerId == null || isEnabled.test(partnerId)) {
                expiry.add(
                        cover.until().equals(Instant.MAX)
                                ? Double.POSITIVE_INFINITY
                                : cover.until().getEpochSecond(),
                        Objects.requireNonNullElse(partnerId, ""),
                        cover.use());
            }
        }
    }
}
