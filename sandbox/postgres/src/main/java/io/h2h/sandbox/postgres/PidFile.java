package io.h2h.sandbox.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A file whose first line is a process id. Ids are reused, so the process counts only if its command line is the expected
 * one. A zombie has no command line, and so counts as dead.
 */
public record PidFile(Path path, Predicate<List<String>> isOurCommandLine) {
    private static final Path PROC = Path.of("/proc");

    public Optional<ProcessHandle> process() throws IOException {
        String firstLine;
        try {
            firstLine = Files.readString(path).lines().findFirst().orElse("").strip();
        } catch (NoSuchFileException neverStarted) {
            return Optional.empty();
        }
        if (!firstLine.matches("\\d{1,10}")) {
            return Optional.empty();
        }
        return ProcessHandle.of(Long.parseLong(firstLine)).filter(found -> isOurCommandLine.test(arguments(found)));
    }

    private static List<String> arguments(ProcessHandle process) {
        if (!Files.isDirectory(PROC.resolve("self"))) {
            return process.info().arguments().map(List::of).orElse(List.of());
        }
        // On Linux the JDK gives up on a command line longer than a memory page, and Karaf's can be.
        try {
            byte[] line = Files.readAllBytes(PROC.resolve(process.pid() + "/cmdline"));
            return List.of(new String(line, UTF_8).split("\0", -1));
        } catch (IOException justEnded) {
            return List.of();
        }
    }
}
