package io.h2h.kafka;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.KafkaAccess;

/** A channel's settings, checked. The topic and the group of notices are empty if there are none. */
record KafkaSettings(KafkaAccess cluster, String topic, String noticeTopic, String noticeGroup) {
    static final String NOTICE_TOPIC = "noticeTopic";
    private static final String NOTICE_GROUP = "noticeGroup";

    static KafkaSettings of(Settings settings) {
        KafkaAccess cluster = KafkaAccess.read(settings, "topic", NOTICE_TOPIC, NOTICE_GROUP);
        String topic = KafkaAccess.topic(settings, "topic");
        if (!settings.has(NOTICE_TOPIC) && !settings.has(NOTICE_GROUP)) {
            return new KafkaSettings(cluster, topic, "", "");
        }
        String notices = KafkaAccess.topic(settings, NOTICE_TOPIC);
        if (notices.equals(topic)) {
            throw new InvalidSetting(NOTICE_TOPIC, "must not be the topic that events are written to");
        }
        String group = settings.has(NOTICE_GROUP) ? KafkaAccess.topic(settings, NOTICE_GROUP) : "h2h-" + notices;
        return new KafkaSettings(cluster, topic, notices, group);
    }
}
