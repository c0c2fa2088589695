package io.h2h.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.system.OpenSsh;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node's Karaf console, over SSH. */
public record Console(int port, Path key) {
    /** The status when the console could not be reached, or hung up early. */
    public static final int SSH_FAILED = 255;

    private static final Pattern GOODBYE =
            Pattern.compile("(?m)^(Connection to|Received disconnect from|Disconnected from) 127\\.0\\.0\\.1 .*\\R");

    /** Runs a command, each word reaching it as it is. */
    public Program.Result run(String... words) throws IOException {
        return withoutGoodbye(ssh(line(List.of(words))).run());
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

    /** Runs a line of Karaf's own shell language, pipes and all. The result holds only its standard error. */
    public Program.Result stream(String line, Redirect out) throws IOException {
        return withoutGoodbye(ssh(line).run(out));
    }

    /** Quotes each argument, which also keeps the shell from making a number of {@code 0010}. */
    public static String line(List<String> words) {
        return Stream.concat(Stream.of(words.get(0)), words.stream().skip(1).map(Console::quote))
                .collect(Collectors.joining(" "));
    }

    /** A quote and a backslash are escaped outside the quotes; inside, Karaf's shell loses its place after either. */
    private static String quote(String word) {
        return "'" + word.replaceAll("['\\\\]", "'\\\\$0'") + "'";
    }

    private Program ssh(String line) {
        // Karaf makes its host key when first asked; from then on it is pinned.
        return OpenSsh.client("ssh", port, NodeSettings.CONSOLE_USER, key, "console-" + port + ".known_hosts")
                .with("-o", "StrictHostKeyChecking=accept-new", "-T", "--", "127.0.0.1", line);
    }

    /** Karaf hangs up after each command, and ssh remarks on it. */
    private static Program.Result withoutGoodbye(Program.Result result) {
        return result.status() == SSH_FAILED
                ? result
                : new Program.Result(
                        result.status(),
                        result.out(),
                        GOODBYE.matcher(result.err()).replaceAll(""));
    }
}
