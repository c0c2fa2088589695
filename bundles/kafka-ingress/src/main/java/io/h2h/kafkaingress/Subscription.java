package io.h2h.kafkaingress;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A node's membership of a channel's consumer group, and its place in the topic. For one thread. */
final class Subscription implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration PROBE = Duration.ofSeconds(5);
    private static final Duration LEAVE = Duration.ofSeconds(1);

    private final Consumer<byte[], byte[]> consumer;
    private final String topic;
    private final Set<TopicPartition> rewound = new HashSet<>();
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    Subscription(Consumer<byte[], byte[]> consumer, String topic) {
        this.consumer = consumer;
        this.topic = topic;
        consumer.subscribe(List.of(topic));
    }

    /** A poll says nothing of a broker that is down or a topic that is missing; this does. */
    void probe() throws IOException {
        if (consumer.partitionsFor(topic, PROBE).isEmpty()) {
            throw new IOException("The topic " + topic + " does not exist");
        }
        consumer.endOffsets(Set.of(new TopicPartition(topic, 0)), PROBE);
    }

    List<Message> poll() {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        List<Message> messages = new ArrayList<>(records.count());
        if (records.isEmpty()) {
            return messages;
        }
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(records.partitions());
        for (TopicPartition partition : records.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> batch = records.records(partition);
            // A deleted topic takes its offsets along, but the client keeps its place and would skip the new one's
            // start.
            if (committed.get(partition) == null && batch.get(0).offset() > 0 && rewound.add(partition)) {
                consumer.seekToBeginning(List.of(partition));
                continue;
            }
            batch.forEach(record -> messages.add(new Message(record)));
            uncommitted.put(
                    partition, new OffsetAndMetadata(batch.get(batch.size() - 1).offset() + 1));
        }
        return messages;
    }

    /** Of all that has been polled. */
    void commit() {
        consumer.commitSync(uncommitted);
        rewound.removeAll(uncommitted.keySet());
        uncommitted.clear();
    }

    /** True on one node at a time, for work that one node is enough for. */
    boolean leads() {
        return consumer.assignment().contains(new TopicPartition(topic, 0));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(LEAVE));
    }
}
