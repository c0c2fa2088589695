package io.h2h.kafka;

import io.h2h.host.container.ContextLoader;
import io.h2h.host.event.Inbox;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A node's membership of the group that reads clearing's notices. */
final class KafkaInbox implements Inbox {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration PROBE = Duration.ofSeconds(5);
    private static final int POLLS_PER_PROBE = 10;

    private final String topic;
    private final Consumer<byte[], byte[]> consumer;
    private long polls;

    KafkaInbox(KafkaSettings settings) {
        topic = settings.noticeTopic();
        Map<String, Object> properties = new HashMap<>(settings.cluster().clientProperties());
        properties.put("bootstrap.servers", settings.cluster().servers());
        properties.put("group.id", settings.noticeGroup());
        properties.put("enable.auto.commit", false);
        properties.put("auto.offset.reset", "earliest");
        properties.put("isolation.level", "read_committed");
        properties.put("allow.auto.create.topics", false);
        properties.put("session.timeout.ms", 10_000);
        properties.put("default.api.timeout.ms", 10_000);
        properties.put("max.poll.records", MAX_MESSAGES);
        // Notices that come close together share their commits.
        properties.put("fetch.min.bytes", 512 << 10);
        properties.put("fetch.max.wait.ms", 400);
        properties.put("fetch.max.bytes", 4 << 20);
        consumer = ContextLoader.of(KafkaInbox.class, () -> {
            ScramSaslClientProvider.initialize();
            return new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        });
        consumer.subscribe(List.of(topic));
    }

    @Override
    public List<Message> poll() throws IOException {
        // A poll is as silent about a dead broker or a missing topic as about a quiet one.
        if (polls++ % POLLS_PER_PROBE == 0) {
            if (consumer.partitionsFor(topic, PROBE).isEmpty()) {
                throw new IOException("Kafka has no topic " + topic);
            }
            consumer.endOffsets(Set.of(new TopicPartition(topic, 0)), PROBE);
        }
        List<Message> messages = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
            messages.add(new Message(
                    topic + " partition " + record.partition() + " offset " + record.offset(),
                    record.value() == null ? new byte[0] : record.value()));
        }
        return messages;
    }

    @Override
    public void acknowledge() {
        consumer.commitSync();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(POLL));
    }
}
