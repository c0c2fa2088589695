package io.h2h.sandbox.chaos;

import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.sandbox.postgres.PidFile;
import io.h2h.sandbox.system.Daemon;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A Kafka broker in a process of its own, from the class path that a checkout builds. */
public final class KafkaBroker {
    static final String TOPIC = "h2h-events";

    private static final String SERVER = "io.h2h.sandbox.brokers.KafkaServer";
    private static final String DUMP = "io.h2h.sandbox.brokers.TopicDump";
    private static final String LOAD = "io.h2h.sandbox.brokers.TopicLoad";
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final String classPath;
    private final Path folder;
    private final int port = LocalPostgres.freePort();
    private final int controllerPort = LocalPostgres.freePort();
    private final Daemon daemon;

    public KafkaBroker(String classPath, Path folder) throws IOException {
        this.classPath = classPath;
        this.folder = folder;
        PidFile pidFile = new PidFile(
                folder.resolve("pid"), words -> words.contains(SERVER) && words.contains(folder.toString()));
        daemon = new Daemon("Kafka", pidFile, List.of(folder.resolve("kafka.log")));
    }

    /** From the file that {@code H2H_BROKERS} names; a bare distribution has none. */
    public static Optional<String> classPath() throws IOException {
        String file = System.getenv().getOrDefault("H2H_BROKERS", "");
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(Files.readString(Path.of(file)).strip());
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public void start() throws IOException {
        daemon.start(
                java(SERVER, folder.toString(), Integer.toString(port), Integer.toString(controllerPort)),
                port,
                controllerPort);
        daemon.awaitListening(port, START_LIMIT);
    }

    public void kill() throws IOException {
        daemon.kill();
    }

    /** Writes a line for each record of the topic: its key, a tab and its value. */
    void dump(Path file) throws IOException {
        Program.Result result = java(DUMP, address(), TOPIC).run(Redirect.to(file.toFile()));
        if (result.status() != 0) {
            throw new IOException("The events could not be read: " + result.text());
        }
    }

    /** Sends each line as a partner's message, and returns the time to the last answer and the statuses, as JSON. */
    public String load(String topic, String replyTopic, Path lines) throws IOException {
        return java(LOAD, address(), topic, replyTopic, lines.toString()).output();
    }

    private Program java(String... words) {
        return Program.java("-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", classPath)
                .with(words);
    }
}
