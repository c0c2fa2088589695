package io.h2h.sandbox.cli;

import io.h2h.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --dir} of the commands that act on a sandbox. */
final class SandboxOption {
    @Option(names = "--dir", required = true, paramLabel = "DIR", description = "The sandbox's folder.")
    Path folder = Path.of("");

    Sandbox open() throws IOException {
        return Sandbox.open(folder, Terminal::progress);
    }
}
