package io.h2h.sandbox.chaos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.sshd.OpenSshServer;
import io.h2h.sandbox.system.Waiting;
import io.h2h.sandbox.traffic.Channel;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A started sandbox, with the partner's SFTP server and Kafka around it. Closing it ends those two. */
public final class Stage implements Closeable {
    /** Well above the slowest that the simulator is made. */
    private static final Duration LONGEST_PROCESSING_TIME = Duration.ofSeconds(2);

    /** Few, so that a file makes many requests for faults to meet. */
    private static final int MAX_CREDITS = 5;

    private final Sandbox sandbox;
    private final Distribution distribution;
    private final Path folder;
    private final Optional<KafkaBroker> kafka;
    private final OpenSshServer sftpServer;

    public Stage(Sandbox sandbox, Distribution distribution, Optional<String> kafkaClassPath) throws IOException {
        this.sandbox = sandbox;
        this.distribution = distribution;
        folder = Files.createDirectories(sandbox.folder().resolve("chaos"));
        kafka = kafkaClassPath.isPresent()
                ? Optional.of(new KafkaBroker(kafkaClassPath.get(), folder.resolve("kafka")))
                : Optional.empty();
        sftpServer = OpenSshServer.start(folder.resolve("sftp"));
    }

    public GatewayDatabase database() {
        return new GatewayDatabase(sandbox.postgres());
    }

    /** Starts Kafka and tells the gateway of everything; returns the partner's channels. */
    List<Channel> connect() throws IOException {
        for (Node node : sandbox.nodes()) {
            node.settings().inquireAfter(LONGEST_PROCESSING_TIME);
        }
        Configuration configuration = new Configuration(sandbox.keys());
        Channel directory = Channel.Directory.addTo(configuration, folder);
        ObjectNode polled = configuration.addPolledChannel(sftpServer).put("pollInterval", "500ms");
        configuration.bookInBatchesFrom(polled, MAX_CREDITS);
        if (kafka.isPresent()) {
            kafka.get().start();
            ObjectNode events = configuration.document().putArray("events").addObject();
            events.put("name", "clearing").put("type", "kafka");
            events.put("bootstrapServers", kafka.get().address()).put("topic", KafkaBroker.TOPIC);
            EventCheck.CODES.forEach(events.putArray("codes")::add);
        }
        configuration.applyThrough(sandbox.runningNode().console());
        return List.of(
                directory,
                // The server is the partner's own, so it puts its files straight into the folder.
                new Channel.Directory("polled", sftpServer.inbox(), sftpServer.outbox()),
                new Channel.Sftp(
                        "mailbox", sandbox.nodes().stream().map(Node::mailbox).toList(), folder.resolve("downloads")));
    }

    Sandbox sandbox() {
        return sandbox;
    }

    Distribution distribution() {
        return distribution;
    }

    Path folder() {
        return folder;
    }

    Optional<KafkaBroker> kafka() {
        return kafka;
    }

    OpenSshServer sftpServer() {
        return sftpServer;
    }

    @Override
    public void close() throws IOException {
        Waiting.despiteInterrupts(() -> {
            try (sftpServer) {
                // A run that was cut short may leave a node frozen, and that would not hear the request to stop.
                for (Node node : sandbox.nodes()) {
                    node.daemon().thaw();
                }
            } finally {
                if (kafka.isPresent()) {
                    kafka.get().kill();
                }
            }
        });
    }
}
