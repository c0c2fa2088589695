package io.h2h.sandbox.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * {@code TopicDump HOST:PORT TOPIC} prints what a topic holds now, a record to a line: its key, a tab and its value. The
 * records of one key are in order. A topic that does not exist is empty.
 */
public final class TopicDump {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final int MAX_EMPTY_POLLS = 300;

    private TopicDump() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            throw new IllegalArgumentException("Usage: TopicDump HOST:PORT TOPIC");
        }
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        Map<String, Object> settings =
                Map.of("bootstrap.servers", arguments[0], "allow.auto.create.topics", false, "fetch.max.wait.ms", 50);
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8));
            dump(consumer, arguments[1], out);
            out.flush();
        }
    }

    private static void dump(KafkaConsumer<String, String> consumer, String topic, Writer out) throws IOException {
        List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        consumer.assign(partitions);
        if (!partitions.isEmpty()) {
            consumer.seekToBeginning(partitions);
        }
        int emptyPolls = 0;
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            if (++emptyPolls > MAX_EMPTY_POLLS) {
                throw new IOException("Kafka stopped answering before the end of " + topic);
            }
            for (ConsumerRecord<String, String> record : consumer.poll(POLL)) {
                out.write(record.key() + '\t' + record.value() + '\n');
                emptyPolls = 0;
            }
        }
    }
}
