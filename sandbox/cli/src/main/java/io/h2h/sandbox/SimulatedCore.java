package io.h2h.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.postgres.PidFile;
import io.h2h.sandbox.simulator.Simulator;
import io.h2h.sandbox.system.Daemon;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The Finacle simulator as a process of its own. */
public final class SimulatedCore {
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final int CONTROL_LIMIT_MS = 30_000;

    private final Path folder;
    private final int port;
    private final Daemon daemon;

    SimulatedCore(Path folder, int port) {
        this.folder = folder;
        this.port = port;
        PidFile pidFile = new PidFile(
                folder.resolve("pid"),
                words -> words.contains(Simulator.class.getName()) && words.contains(ledger().toString()));
        daemon = new Daemon("The simulator", pidFile, List.of(folder.resolve("simulator.log")));
    }

    public String url() {
        return "http://127.0.0.1:" + port + "/FISERVLET/fihttp";
    }

    /** Where it is told to be slow, to reject or to drop connections. */
    public String controlUrl() {
        return "http://127.0.0.1:" + port + "/control";
    }

    /** Replaces its behaviour, such as {@code latencyMs}. */
    public void behave(Map<String, ?> behaviour) throws IOException {
        HttpURLConnection control = connect(controlUrl());
        control.setDoOutput(true);
        try {
            Json.MAPPER.writeValue(control.getOutputStream(), behaviour);
            if (control.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("The simulator refused " + behaviour + " with " + control.getResponseCode());
            }
        } finally {
            control.disconnect();
        }
    }

    /** As it is now, with the counts of drops that are still to come. */
    public JsonNode behaviour() throws IOException {
        return read(controlUrl());
    }

    /** How busy it has been since its behaviour was set. */
    public JsonNode load() throws IOException {
        return read("http://127.0.0.1:" + port + "/load");
    }

    private static JsonNode read(String url) throws IOException {
        HttpURLConnection control = connect(url);
        try {
            return Json.MAPPER.readTree(control.getInputStream());
        } finally {
            control.disconnect();
        }
    }

    private static HttpURLConnection connect(String url) throws IOException {
        HttpURLConnection control = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        control.setReadTimeout(CONTROL_LIMIT_MS);
        return control;
    }

    public Path ledger() {
        return folder.resolve("ledger.ndjson");
    }

    public Daemon daemon() {
        return daemon;
    }

    public void start(Distribution distribution) throws IOException {
        if (!daemon.isRunning()) {
            Path jar = Files.createDirectories(folder).resolve("simulator.jar");
            Files.copy(distribution.commandJar(), jar, StandardCopyOption.REPLACE_EXISTING);
            daemon.start(
                    Program.java("-Xmx256m", "-XX:+UseSerialGC", "-cp", jar.toString(), Simulator.class.getName())
                            .with("--port", Integer.toString(port), "--ledger", ledger().toString())
                            .in(folder),
                    port);
        }
        daemon.awaitListening(port, START_LIMIT);
    }
}
