package io.h2h.sandbox.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A child process that says in its log when it is ready. */
final class Server {
    private static final int START_LIMIT_SECONDS = 180;
    private static final int LOOKS_PER_SECOND = 10;

    private final ProcessBuilder command;
    private final Path log;
    private final String readyLine;
    private @Nullable Process process;

    /** @param readyLine empty if there is nothing to wait for */
    Server(ProcessBuilder command, Path log, String readyLine) {
        this.command = command.redirectErrorStream(true).redirectOutput(log.toFile());
        this.log = log;
        this.readyLine = readyLine;
    }

    synchronized void start() throws IOException {
        if (process != null && process.isAlive()) {
            return;
        }
        Files.createDirectories(log.getParent());
        Process started = command.start();
        process = started;
        try {
            for (int looks = 0; !output().contains(readyLine); looks++) {
                if (started.waitFor(1000 / LOOKS_PER_SECOND, TimeUnit.MILLISECONDS)
                        || looks > START_LIMIT_SECONDS * LOOKS_PER_SECOND) {
                    kill();
                    throw new IOException("The broker did not start:\n" + output());
                }
            }
        } catch (InterruptedException e) {
            kill();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while a broker was starting");
        }
    }

    synchronized void kill() {
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
            process = null;
        }
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }
}
