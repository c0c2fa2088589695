package io.h2h.sandbox.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A {@link KafkaServer} in a child JVM. It keeps its ports and its data from one start to the next. */
public final class LocalKafka implements AutoCloseable {
    private final Path home;
    private final int port;
    private final Server server;

    /** @param settings further {@code KEY=VALUE} lines for the broker */
    public LocalKafka(Path home, int port, int controllerPort, String... settings) throws IOException {
        this.home = home.toAbsolutePath();
        this.port = port;
        ProcessBuilder command =
                java("KafkaServer", this.home.toString(), Integer.toString(port), Integer.toString(controllerPort));
        command.command().addAll(List.of(settings));
        server = new Server(command, this.home.resolve("kafka.log"), KafkaServer.READY);
    }

    /** On free ports, and not yet started. */
    public static LocalKafka in(Path home) throws IOException {
        return new LocalKafka(home, LocalPostgres.freePort(), LocalPostgres.freePort());
    }

    /** As {@link #in}, with a second port that asks for TLS and a login: PLAIN as {@code h2h}, or SCRAM as a user yet to be added. */
    public static LocalKafka secured(Path home, int securePort, ServerCertificate certificate, String password)
            throws IOException {
        int port = LocalPostgres.freePort();
        int controllerPort = LocalPostgres.freePort();
        return new LocalKafka(
                home,
                port,
                controllerPort,
                "listeners=PLAINTEXT://127.0.0.1:%d,CONTROLLER://127.0.0.1:%d,SASL_SSL://127.0.0.1:%d"
                        .formatted(port, controllerPort, securePort),
                "ssl.keystore.type=PEM",
                "ssl.keystore.location=" + certificate.withKey(),
                "sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512",
                "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;",
                "listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_h2h='"
                        + password + "';");
    }

    public String bootstrapServers() {
        return "127.0.0.1:" + port;
    }

    /** Starts the broker unless it is running, and waits until it serves. */
    public void start() throws IOException {
        server.start();
    }

    /** As a crash would. */
    public void kill() {
        server.kill();
    }

    /** Hands over the key and the value of each record that the topic holds now. */
    public void read(String topic, BiConsumer<String, String> reader) throws IOException {
        Path errors = home.resolve("dump.log");
        Process dump = java("TopicDump", bootstrapServers(), topic)
                .redirectError(errors.toFile())
                .start();
        try (BufferedReader lines = dump.inputReader(UTF_8)) {
            lines.lines().forEach(line -> {
                int tab = line.indexOf('\t');
                reader.accept(line.substring(0, tab), line.substring(tab + 1));
            });
            if (dump.onExit().join().exitValue() != 0) {
                throw new IOException("The topic " + topic + " could not be read:\n" + Files.readString(errors));
            }
        } finally {
            dump.destroyForcibly();
        }
    }

    @Override
    public void close() {
        kill();
    }

    private static ProcessBuilder java(String mainClass, String... arguments) throws IOException {
        try (InputStream classPath = requireNonNull(LocalKafka.class.getResourceAsStream("classpath.txt"))) {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx384m",
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    new String(classPath.readAllBytes(), UTF_8).strip(),
                    LocalKafka.class.getPackageName() + "." + mainClass));
            command.addAll(List.of(arguments));
            return new ProcessBuilder(command);
        }
    }
}
