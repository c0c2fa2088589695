package io.h2h.sandbox.brokers;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** A RabbitMQ from the machine's own installation. It keeps its ports and its data from one start to the next. */
public final class LocalRabbitMq implements AutoCloseable {
    public static final String USER = "h2h";

    private static final String SETTINGS = """
            listeners.tcp.default = 127.0.0.1:%d
            default_user = %s
            default_pass = %s
            log.console = true
            log.file = false
            """;

    private final Path home;
    private final int port = LocalPostgres.freePort();
    private final Server portMapper;
    private final Server server;

    /** Not yet started. */
    public LocalRabbitMq(Path home, String... settings) throws IOException {
        this.home = Files.createDirectories(home.toAbsolutePath());
        String password = "p" + UUID.randomUUID();
        Files.writeString(passwordFile(), password);
        Files.writeString(
                home.resolve("rabbitmq.conf"), SETTINGS.formatted(port, USER, password) + String.join("\n", settings));
        String mapperPort = Integer.toString(LocalPostgres.freePort());
        portMapper = new Server(
                new ProcessBuilder(program("epmd"), "-address", "127.0.0.1", "-port", mapperPort),
                this.home.resolve("epmd.log"),
                "");
        ProcessBuilder command = new ProcessBuilder(program("rabbitmq-server")).directory(this.home.toFile());
        Map<String, String> environment = command.environment();
        environment.put("ERL_EPMD_PORT", mapperPort);
        environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
        environment.put("RABBITMQ_NODENAME", "h2h@localhost");
        environment.put("RABBITMQ_DIST_PORT", Integer.toString(LocalPostgres.freePort()));
        environment.put(
                "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                "+sbwt none +sbwtdcpu none +sbwtdio none -kernel inet_dist_use_interface {127,0,0,1}");
        Map.of(
                        "HOME", "",
                        "RABBITMQ_CONF_ENV_FILE", "environment.conf",
                        "RABBITMQ_CONFIG_FILE", "rabbitmq.conf",
                        "RABBITMQ_ADVANCED_CONFIG_FILE", "advanced.config",
                        "RABBITMQ_ENABLED_PLUGINS_FILE", "enabled_plugins",
                        "RABBITMQ_MNESIA_BASE", "data",
                        "RABBITMQ_LOG_BASE", "log")
                .forEach((name, place) ->
                        environment.put(name, this.home.resolve(place).toString()));
        server = new Server(command, this.home.resolve("rabbitmq.log"), "Server startup complete");
    }

    public int port() {
        return port;
    }

    public Path passwordFile() {
        return home.resolve("password");
    }

    /** Starts the broker unless it is running, and waits until it serves. */
    public void start() throws IOException {
        portMapper.start();
        server.start();
    }

    /** As a crash would. */
    public void kill() {
        server.kill();
    }

    @Override
    public void close() {
        server.kill();
        portMapper.kill();
    }

    /** Not from the path: Debian's wrapper there would switch to the system's account and data. */
    private static String program(String name) throws IOException {
        return Stream.of(
                        "/usr/lib/rabbitmq/bin",
                        "/usr/bin",
                        "/opt/homebrew/sbin",
                        "/opt/homebrew/bin",
                        "/usr/local/sbin",
                        "/usr/local/bin")
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst()
                .orElseThrow(() -> new IOException("RabbitMQ is not installed: " + name + " was not found"));
    }
}
