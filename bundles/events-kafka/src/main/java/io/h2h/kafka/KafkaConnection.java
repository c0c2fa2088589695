package io.h2h.kafka;

import io.h2h.host.event.Event;
import io.h2h.host.event.EventBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.component.kafka.KafkaProducer;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.DefaultMessage;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A producer of Camel's Kafka component. The component and its endpoint are never added to the context, which would keep
 * this bundle's classes after an update.
 */
final class KafkaConnection implements EventBroker.Connection {
    private final CamelContext camel;
    private final KafkaSettings settings;
    private final KafkaProducer producer;
    private final Producer<?, ?> client;

    KafkaConnection(CamelContext camel, KafkaSettings settings) {
        this.camel = camel;
        this.settings = settings;
        KafkaEndpoint endpoint = new KafkaEndpoint("kafka:" + settings.topic(), new KafkaComponent(camel));
        endpoint.setConfiguration(configuration(settings));
        endpoint.setKafkaClientFactory(new DefaultKafkaClientFactory());
        producer = new KafkaProducer(endpoint);
        // Camel makes this bundle's loader the context class loader while it creates the client.
        producer.start();
        client = producer.getKafkaProducer();
    }

    @Override
    public void send(List<Event> events) throws IOException, InterruptedException {
        List<Message> messages = new ArrayList<>(events.size());
        for (Event event : events) {
            Message message = new DefaultMessage(camel);
            message.setHeader(KafkaConstants.KEY, event.key());
            message.setBody(event.json());
            messages.add(message);
        }
        Exchange exchange = new DefaultExchange(camel);
        exchange.getIn().setBody(messages);
        try {
            // Without this, each record in turn would wait for a broker that is down.
            client.partitionsFor(settings.topic());
            producer.process(exchange);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            throw new IOException(
                    "Kafka at " + settings.cluster().servers(), e instanceof ExecutionException ? e.getCause() : e);
        }
    }

    @Override
    public void close() {
        try {
            // What is unsent is still in the outbox.
            client.close(Duration.ZERO);
        } finally {
            producer.stop();
        }
    }

    private static KafkaConfiguration configuration(KafkaSettings settings) {
        KafkaConfiguration configuration = new KafkaConfiguration();
        configuration.setBrokers(settings.cluster().servers());
        configuration.setTopic(settings.topic());
        configuration.setValueSerializer(ByteArraySerializer.class.getName());
        configuration.setRequestRequiredAcks("all");
        configuration.setEnableIdempotence(true);
        configuration.setSynchronous(true);
        configuration.setRecordMetadata(false);
        configuration.setProducerBatchSize(256 * 1024);
        configuration.setBufferMemorySize(16 * 1024 * 1024);
        configuration.setLingerMs(5);
        configuration.setMaxBlockMs(5000);
        configuration.setRequestTimeoutMs(10_000);
        configuration.setDeliveryTimeoutMs(15_000);
        configuration.setAdditionalProperties(settings.cluster().clientProperties());
        // Each time, since the bundle that added it first may have left.
        ScramSaslClientProvider.initialize();
        return configuration;
    }
}
