package io.h2h.sandbox.cli;

import io.h2h.sandbox.Console;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "console", description = "Run one Karaf console command; the exit status tells success.")
final class ConsoleCommand implements Callable<Integer> {

    @Mixin
    SandboxOption dir = new SandboxOption();

    @Option(names = "--node", paramLabel = "N", description = "The node to ask (default: the first that is running).")
    @Nullable
    Integer nodeNumber;

    @Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "The command and its arguments, or one whole line.")
    List<String> words = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Sandbox sandbox = dir.open();
        if (nodeNumber != null
                && (nodeNumber < 1 || nodeNumber > sandbox.nodes().size())) {
            throw new IllegalArgumentException(
                    "--node must be from 1 to " + sandbox.nodes().size());
        }
        Node node = nodeNumber == null ? sandbox.runningNode() : sandbox.nodes().get(nodeNumber - 1);
        return passThrough(node.console(), ConsoleLine.of(words, Path.of("").toAbsolutePath()));
    }

    static int passThrough(Console console, String line) throws IOException {
        Program.Result result = console.stream(line, Redirect.INHERIT);
        System.err.print(result.err());
        return result.status() == Console.SSH_FAILED ? Main.FAILED : result.status();
    }
}
