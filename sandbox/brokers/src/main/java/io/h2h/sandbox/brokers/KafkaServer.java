package io.h2h.sandbox.brokers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/**
 * {@code KafkaServer FOLDER PORT CONTROLLER_PORT [KEY=VALUE...]} is a one-node Kafka cluster in the foreground. Killing
 * the process kills the broker, and the same arguments bring it back with its data. Topics are created on first use.
 */
public final class KafkaServer {
    /** The line that is printed once clients are served. */
    public static final String READY = "Kafka Server started";

    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            log.dirs=%s
            listeners=PLAINTEXT://127.0.0.1:%s,CONTROLLER://127.0.0.1:%s
            controller.quorum.voters=1@127.0.0.1:%3$s
            controller.listener.names=CONTROLLER
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
            num.partitions=3
            group.initial.rebalance.delay.ms=0
            offsets.topic.num.partitions=1
            transaction.state.log.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            offsets.topic.replication.factor=1
            log.cleaner.dedupe.buffer.size=2097152
            # A killed broker cannot register again until its session has run out.
            broker.session.timeout.ms=3000
            broker.heartbeat.interval.ms=500
            %s
            """;

    private KafkaServer() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length < 3) {
            throw new IllegalArgumentException("Usage: KafkaServer FOLDER PORT CONTROLLER_PORT [KEY=VALUE...]");
        }
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
        System.setProperty("org.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer", "info");
        Path home = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
        String further = String.join("\n", Arrays.copyOfRange(arguments, 3, arguments.length));
        String settings = Files.writeString(
                        home.resolve("server.properties"),
                        SETTINGS.formatted(home.resolve("data"), arguments[1], arguments[2], further))
                .toString();
        if (!Files.exists(home.resolve("data/meta.properties"))) {
            String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + settings};
            if (StorageTool.execute(format, System.out) != 0) {
                throw new IOException("Kafka could not format " + home);
            }
        }
        Kafka.main(new String[] {settings});
    }
}
