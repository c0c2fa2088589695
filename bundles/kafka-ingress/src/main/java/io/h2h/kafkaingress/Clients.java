package io.h2h.kafkaingress;

import io.h2h.host.container.ContextLoader;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Kafka's clients, as Camel's component configures and makes them. Nothing is added to the context, which would keep
 * this bundle's classes after an update.
 */
final class Clients {
    static final int MAX_POLL_RECORDS = 1000;
    private static final int BUFFER_BYTES = 4 << 20;

    private Clients() {}

    // Camel's factory returns raw types; the deserializers below fix them.
    @SuppressWarnings("unchecked")
    static Consumer<byte[], byte[]> consumer(ChannelSettings settings, Map<String, Object> access) {
        KafkaConfiguration configuration = new KafkaConfiguration();
        configuration.setKeyDeserializer(ByteArrayDeserializer.class.getName());
        configuration.setValueDeserializer(ByteArrayDeserializer.class.getName());
        configuration.setAutoCommitEnable(false);
        configuration.setAutoOffsetReset("earliest");
        // What a partner's transaction took back is no instruction to pay.
        configuration.setIsolationLevel("read_committed");
        configuration.setMaxPollRecords(MAX_POLL_RECORDS);
        configuration.setFetchMaxBytes(BUFFER_BYTES);
        configuration.setSessionTimeoutMs(10_000);
        configuration.setHeartbeatIntervalMs(1000);
        configuration.setMetadataMaxAgeMs(30_000);
        Properties properties = configuration.createConsumerProperties();
        properties.put("group.id", settings.group());
        properties.put("allow.auto.create.topics", "false");
        properties.put("default.api.timeout.ms", "10000");
        return create(settings, properties, access, new DefaultKafkaClientFactory()::getConsumer);
    }

    @SuppressWarnings("unchecked")
    static Producer<byte[], byte[]> producer(ChannelSettings settings) {
        KafkaConfiguration configuration = new KafkaConfiguration();
        configuration.setKeySerializer(ByteArraySerializer.class.getName());
        configuration.setValueSerializer(ByteArraySerializer.class.getName());
        configuration.setRequestRequiredAcks("all");
        configuration.setEnableIdempotence(true);
        configuration.setBufferMemorySize(BUFFER_BYTES);
        configuration.setLingerMs(1);
        configuration.setMaxBlockMs(5000);
        configuration.setRequestTimeoutMs(5000);
        configuration.setDeliveryTimeoutMs(10_000);
        return create(
                settings,
                configuration.createProducerProperties(),
                settings.cluster().clientProperties(),
                new DefaultKafkaClientFactory()::getProducer);
    }

    private static <C> C create(
            ChannelSettings settings,
            Properties properties,
            Map<String, Object> access,
            Function<Properties, C> factory) {
        properties.put("bootstrap.servers", settings.cluster().servers());
        properties.putAll(access);
        return ContextLoader.of(Clients.class, () -> {
            // Each time, since the bundle that added it first may have left.
            ScramSaslClientProvider.initialize();
            return factory.apply(properties);
        });
    }
}
