package io.h2h.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.system.OpenSsh;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node's Karaf console, over SSH. */
public record Console(int port, Path key) {
    /** Runs a command, each word reaching it as it is. */
    public Program.Result run(String... words) throws IOException {
        return program(line(List.of(words))).run();
    }

    /** What a command prints; a failure is thrown. */
    public String output(String... words) throws IOException {
        Program.Result result = run(words);
        if (result.status() != 0) {
            throw new IOException(words[0] + " failed: " + result.text());
        }
        return result.out();
    }

    /** Adds {@code --json} after the command's name. */
    public JsonNode json(String command, String... arguments) throws IOException {
        return Json.MAPPER.readTree(output(Stream.concat(Stream.of(command, "--json"), Stream.of(arguments))
                .toArray(String[]::new)));
    }

    /** The {@code ssh} that runs a line of Karaf's own shell language, pipes and all. */
    public Program program(String line) {
        // Karaf makes its host key when first asked; from then on it is pinned.
        return OpenSsh.client("ssh", port, NodeSettings.CONSOLE_USER, key, "console-" + port + ".known_hosts")
                .with("-o", "StrictHostKeyChecking=accept-new", "-T", "--", "127.0.0.1", line);
    }

    /** Quotes each argument, which also keeps the shell from making a number of {@code 0010}. */
    public static String line(List<String> words) {
        return Stream.concat(Stream.of(words.get(0)), words.stream().skip(1).map(Console::quote))
                .collect(Collectors.joining(" "));
    }

    private static String quote(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
