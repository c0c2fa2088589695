package io.h2h.kafkaingress;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.KafkaAccess;

/** The settings of a {@code kafka} channel, checked. */
record ChannelSettings(KafkaAccess cluster, String topic, String replyTopic, String group, int partBytes) {
    static final String TYPE = "kafka";

    static ChannelSettings of(Settings settings) {
        KafkaAccess cluster = KafkaAccess.read(settings, "topic", "replyTopic", "group", "cluster", "reportPartBytes");
        String topic = KafkaAccess.topic(settings, "topic");
        String replyTopic = KafkaAccess.topic(settings, "replyTopic");
        if (topic.equals(replyTopic)) {
            throw new InvalidSetting("replyTopic", "must differ from 'topic'");
        }
        return new ChannelSettings(
                cluster,
                topic,
                replyTopic,
                // Named for the topic, so that its old messages are not read again if it passes to another channel.
                settings.has("group") ? KafkaAccess.topic(settings, "group") : "h2h-" + topic,
                (int) settings.number("reportPartBytes", 512 * 1024, 1024, 1_000_000));
    }
}
