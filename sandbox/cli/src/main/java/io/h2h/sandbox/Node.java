package io.h2h.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.partner.Mailbox;
import io.h2h.sandbox.postgres.PidFile;
import io.h2h.sandbox.system.Daemon;
import io.h2h.sandbox.system.Program;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Karaf of a sandbox. */
public final class Node {
    static final String MAILBOX_USER = "acme";

    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final Path home;
    private final NodePorts ports;
    private final SandboxKeys keys;
    private final @Nullable String heap;
    private final Daemon daemon;

    Node(Path home, NodePorts ports, SandboxKeys keys, @Nullable String heap) {
        this.home = home;
        this.ports = ports;
        this.keys = keys;
        this.heap = heap;
        // Karaf writes this file too, so a node that was started by hand is found as well.
        PidFile pidFile = new PidFile(
                home.resolve("karaf.pid"),
                words -> words.contains("-Dkaraf.home=" + home) || words.contains(launcher()));
        daemon = new Daemon(
                name(), pidFile, List.of(home.resolve("data/log/karaf.out"), home.resolve("data/log/karaf.log")));
    }

    public String name() {
        return home.getFileName().toString();
    }

    public Path home() {
        return home;
    }

    public NodePorts ports() {
        return ports;
    }

    public NodeSettings settings() {
        return new NodeSettings(home.resolve("etc"));
    }

    /** To stop it, kill it or ask for its process. */
    public Daemon daemon() {
        return daemon;
    }

    public Console console() {
        return new Console(ports.console(), keys.consoleSsh());
    }

    public Mailbox mailbox() {
        return new Mailbox(ports.mailbox(), MAILBOX_USER, keys.partnerSsh(), keys.knownHosts());
    }

    /** Starts the JVM unless it is running, and does not wait for it. */
    public void launch() throws IOException {
        if (daemon.isRunning()) {
            return;
        }
        Program karaf = Program.of("/bin/sh", launcher(), "daemon").in(home);
        Map<String, String> environment = karaf.environment();
        environment
                .keySet()
                .removeAll(List.of(
                        "KARAF_HOME", "KARAF_BASE", "KARAF_DATA", "KARAF_ETC", "KARAF_LOG", "CLASSPATH", "JAVA"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        // Karaf's own check takes a zombie or a reused pid for a running node.
        environment.put("CHECK_ROOT_INSTANCE_RUNNING", "false");
        if (heap != null) {
            environment.put("JAVA_MAX_MEM", heap);
            environment.computeIfPresent("JAVA_OPTS", (name, own) -> own + " -Xmx" + heap);
        }
        daemon.start(karaf, ports.console(), ports.mailbox());
    }

    /** Waits until the gateway's commands answer. */
    public void awaitConsole() throws IOException {
        int port = ports.console();
        await(START_LIMIT, "its console does not listen on port " + port, () -> Daemon.isListening(port));
        await(
                START_LIMIT,
                "its console does not answer",
                () -> console().run("h2h:steps").status() == 0);
    }

    /** Waits until no step is missing and the mailbox listens. */
    public void awaitReady() throws IOException {
        List<String> lacking = lackingAfter(START_LIMIT);
        if (!lacking.isEmpty()) {
            throw daemon.failure("is not ready; it lacks " + String.join(", ", lacking));
        }
    }

    /** The steps and listeners that are still missing when the time is up; returns as soon as there are none. */
    List<String> lackingAfter(Duration limit) throws IOException {
        List<String> lacking = new ArrayList<>();
        Waiting.within(limit, () -> {
            daemon.requireRunning();
            lacking.clear();
            for (JsonNode step : console().json("h2h:steps")) {
                if (step.path("state").asText().equals("missing")) {
                    lacking.add(step.path("code").asText());
                }
            }
            if (!Daemon.isListening(ports.mailbox())) {
                lacking.add("the mailbox on port " + ports.mailbox());
            }
            return lacking.isEmpty();
        });
        return lacking;
    }

    /** Gives up at once if the node dies. */
    public void await(Duration limit, String complaint, Waiting.Condition condition) throws IOException {
        boolean held = Waiting.within(limit, () -> {
            daemon.requireRunning();
            return condition.holds();
        });
        if (!held) {
            throw daemon.failure("is not ready after " + limit.toSeconds() + " s: " + complaint);
        }
    }

    private String launcher() {
        return home.resolve("bin/karaf").toString();
    }
}
