package io.h2h.sandbox;

import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.sandbox.system.OpenSsh;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;

/** The files in a Karaf home's {@code etc} that make it a node of a sandbox. Additions go last, where they win. */
public record NodeSettings(Path etc) {
    static final String CONSOLE_USER = "sandbox";

    private static final String USERS = "users.properties";
    private static final String HTTP = "io.h2h.http.cfg";
    private static final String FINACLE = "io.h2h.finacle.cfg";

    /** For a home that has not had them yet. */
    public void write(Sandbox sandbox, String nodeName, NodePorts ports) throws IOException {
        LocalPostgres postgres = sandbox.postgres();
        append("system.properties", Map.of("h2h.sandbox", "true", "h2h.environment", "sandbox", "h2h.node", nodeName));
        append(
                "org.ops4j.datasource-h2h.cfg",
                Map.of(
                        "url",
                        "jdbc:postgresql://127.0.0.1:" + postgres.port() + "/postgres",
                        "user",
                        LocalPostgres.USER,
                        "password",
                        Files.readString(postgres.passwordFile())));
        append(
                "org.apache.karaf.shell.cfg",
                Map.of("sshHost", "127.0.0.1", "sshPort", Integer.toString(ports.console())));
        admitKey(CONSOLE_USER, sandbox.keys().consoleSsh(), "admin,manager,viewer,systembundles");
        append(USERS, usersOf(sandbox.logins()));

        // A distribution that has been put to work may have these, and a sandbox must never reach what they name.
        Files.deleteIfExists(etc.resolve("io.h2h.mailbox.cfg"));
        Files.deleteIfExists(etc.resolve(FINACLE));
        append(
                "io.h2h.mailbox.cfg",
                Map.of(
                        "host",
                        "127.0.0.1",
                        "port",
                        Integer.toString(ports.mailbox()),
                        "hostKey",
                        "file:" + sandbox.keys().mailboxHost()));
        Files.deleteIfExists(etc.resolve(HTTP));
        append(HTTP, Map.of("host", "127.0.0.1", "port", Integer.toString(ports.http()), "operatorPaths", "shared"));
        Optional<String> coreUrl = sandbox.coreUrl();
        if (coreUrl.isPresent()) {
            postTo(coreUrl.get());
        }
    }

    /** Lets a user into the console with an SSH key. Commas separate the roles. */
    public void admitKey(String user, Path key, String roles) throws IOException {
        String keyText = OpenSsh.publicKey(key).split(" ", -1)[1];
        append("keys.properties", Map.of(user, keyText + "," + roles + ",ssh"));
    }

    /** A user whom the node knows already is left as they are. */
    void admit(List<Login> logins) throws IOException {
        Properties known = new Properties();
        try (InputStream in = Files.newInputStream(etc.resolve(USERS))) {
            known.load(in);
        }
        List<Login> missing = logins.stream()
                .filter(login -> !known.containsKey(login.user()))
                .toList();
        if (!missing.isEmpty()) {
            append(USERS, usersOf(missing));
        }
    }

    private static Map<String, String> usersOf(List<Login> logins) {
        return logins.stream()
                .collect(Collectors.toMap(Login::user, login -> login.password() + "," + login.role() + ",ssh"));
    }

    /** A running node takes this up by itself. */
    public void postTo(String coreUrl) throws IOException {
        append(FINACLE, Map.of("url", coreUrl, "dialect", "http"));
    }

    /** Lets the node settle doubts by asking the simulator, which must never take longer than given. */
    public void inquireAfter(Duration longestProcessingTime) throws IOException {
        append(
                FINACLE,
                Map.of("inquiryScript", "any.scr", "longestProcessingTime", longestProcessingTime.toSeconds() + "s"));
    }

    public void append(String fileName, Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        try (OutputStream out =
                Files.newOutputStream(etc.resolve(fileName), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            out.write('\n');
            properties.store(out, "Sandbox");
        }
    }
}
