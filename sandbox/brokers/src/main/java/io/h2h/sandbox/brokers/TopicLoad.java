package io.h2h.sandbox.brokers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * {@code TopicLoad HOST:PORT TOPIC REPLY_TOPIC FILE} acts as a partner: it sends each line of the file as a message, and
 * waits for a final answer to each. It prints the seconds that this took and the count of each status, as JSON.
 */
public final class TopicLoad {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final int MAX_EMPTY_POLLS = 600;
    private static final ObjectMapper JSON = new ObjectMapper();

    private TopicLoad() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        if (arguments.length != 4) {
            throw new IllegalArgumentException("Usage: TopicLoad HOST:PORT TOPIC REPLY_TOPIC FILE");
        }
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        Map<String, Object> settings = Map.of("bootstrap.servers", arguments[0]);
        List<String> lines = Files.readAllLines(Path.of(arguments[3]));
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
                var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            // A producer's question makes the broker create the topic.
            producer.partitionsFor(arguments[1]);
            List<TopicPartition> partitions = producer.partitionsFor(arguments[2]).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.endOffsets(partitions).forEach(consumer::seek);

            long start = System.nanoTime();
            for (int i = 0; i < lines.size(); i++) {
                Future<?> sent = producer.send(new ProducerRecord<>(arguments[1], Integer.toString(i), lines.get(i)));
                if (sent.isDone()) {
                    sent.get();
                }
            }
            Map<String, Integer> statuses = awaitAnswers(consumer, lines.size());
            double seconds = (System.nanoTime() - start) / 1e9;
            System.out.println(JSON.writeValueAsString(Map.of("seconds", seconds, "statuses", statuses)));
        }
    }

    private static Map<String, Integer> awaitAnswers(KafkaConsumer<String, String> consumer, int count)
            throws IOException {
        Map<String, Integer> statuses = new TreeMap<>();
        BitSet answered = new BitSet();
        int emptyPolls = 0;
        while (answered.cardinality() < count) {
            if (++emptyPolls > MAX_EMPTY_POLLS) {
                throw new IOException("The answers stopped after " + statuses);
            }
            for (ConsumerRecord<String, String> reply : consumer.poll(POLL)) {
                emptyPolls = 0;
                if (reply.headers().lastHeader("Report-Part") != null) {
                    continue;
                }
                JsonNode answer = JSON.readTree(reply.value());
                String status = answer.path("status").asText();
                int line = Integer.parseInt(reply.key());
                if (!status.equals("PDNG") && !answered.get(line)) {
                    answered.set(line);
                    statuses.merge(status, 1, Integer::sum);
                }
            }
        }
        return statuses;
    }
}
