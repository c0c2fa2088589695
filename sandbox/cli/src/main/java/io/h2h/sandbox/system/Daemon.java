package io.h2h.sandbox.system;

import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.sandbox.postgres.PidFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server process that one run of the command starts and another finds again. */
public final class Daemon {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(60);
    private static final Duration PORT_LIMIT = Duration.ofSeconds(10);
    private static final int LOG_LINES = 25;

    private final String name;
    private final PidFile pidFile;
    private final List<Path> logs;
    private @Nullable Process started;

    /** The first log takes what the process prints. */
    public Daemon(String name, PidFile pidFile, List<Path> logs) {
        this.name = name;
        this.pidFile = pidFile;
        this.logs = List.copyOf(logs);
    }

    public void start(Program program, int... ports) throws IOException {
        for (int port : ports) {
            if (!Waiting.within(PORT_LIMIT, () -> LocalPostgres.isFree(port))) {
                throw new IOException(name + " cannot start: another program has taken its port " + port);
            }
        }
        Files.createDirectories(logs.get(0).resolveSibling(""));
        Process process = program.detach(logs.get(0));
        started = process;
        Files.writeString(pidFile.path(), process.pid() + "\n");
    }

    public Optional<ProcessHandle> process() throws IOException {
        // Between a launcher and the program that it becomes, the command line can be empty for a moment.
        return started != null && started.isAlive() ? Optional.of(started.toHandle()) : pidFile.process();
    }

    public boolean isRunning() throws IOException {
        return process().isPresent();
    }

    public void requireRunning() throws IOException {
        if (!isRunning()) {
            throw failure("has ended");
        }
    }

    /** Gives up at once if the process ends. */
    public void awaitListening(int port, Duration limit) throws IOException {
        boolean listening = Waiting.within(limit, () -> {
            requireRunning();
            return isListening(port);
        });
        if (!listening) {
            throw failure("does not listen on port " + port);
        }
    }

    /** An error that ends with the last lines of the logs. */
    public IOException failure(String complaint) throws IOException {
        StringBuilder message = new StringBuilder(name + " " + complaint);
        for (Path log : logs) {
            if (Files.exists(log) && Files.size(log) > 0) {
                List<String> lines = Folders.text(log)
                        .lines()
                        .filter(line -> !line.startsWith("\tat "))
                        .toList();
                message.append("\n--- ").append(log).append('\n');
                message.append(String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES), lines.size())));
            }
        }
        return new IOException(message.toString());
    }

    /** Asks it to end, and kills it if it does not. */
    public void stop() throws IOException {
        process().ifPresent(ProcessHandle::destroy);
        if (!Waiting.within(STOP_LIMIT, () -> !isRunning())) {
            kill();
        }
    }

    /** As {@code kill -9} does. */
    public void kill() throws IOException {
        process().ifPresent(ProcessHandle::destroyForcibly);
        if (!Waiting.within(STOP_LIMIT, () -> !isRunning())) {
            throw failure("does not end");
        }
    }

    /** As {@code SIGSTOP} does: the process stands still, and its connections stay open. */
    public void freeze() throws IOException {
        requireRunning();
        signal("STOP");
    }

    public void thaw() throws IOException {
        signal("CONT");
    }

    private void signal(String signal) throws IOException {
        Optional<ProcessHandle> running = process();
        if (running.isPresent()) {
            // The shell's own kill, since a small system may have no other.
            Program.of(
                            "/bin/sh",
                            "-c",
                            "kill -s " + signal + " " + running.get().pid())
                    .output();
        }
    }

    public static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException closed) {
            return false;
        }
    }
}
