package io.h2h.kafka;

import io.h2h.api.Settings;
import io.h2h.host.event.KafkaAccess;

/** A channel's settings, checked. */
record KafkaSettings(KafkaAccess cluster, String topic) {
    static KafkaSettings of(Settings settings) {
        return new KafkaSettings(KafkaAccess.read(settings, "topic"), KafkaAccess.topic(settings, "topic"));
    }
}
