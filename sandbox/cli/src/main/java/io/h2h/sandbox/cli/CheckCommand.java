package io.h2h.sandbox.cli;

import io.h2h.sandbox.Console;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Run intake on a plain file, storing and posting nothing. Exits 1 if it would be rejected.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    SandboxOption dir = new SandboxOption();

    @Option(names = "--json", description = "Print the verdict and every payment as JSON.")
    boolean json;

    @Parameters(paramLabel = "FILE", description = "A plain payment file.")
    Path file = Path.of("");

    @Override
    public Integer call() throws IOException {
        Path plain = Inputs.file(file);
        Console console = dir.open().runningNode().console();
        if (!json && ConsoleCommand.passThrough(console, DryRun.line("--fail-on-reject", plain)) == 0) {
            return 0;
        }
        // The console fails alike for a rejected file and for a check that could not be made; the JSON tells which.
        try (ScratchFolder scratch = ScratchFolder.create()) {
            DryRun run = DryRun.of(console, plain, scratch.path().resolve("check.json"));
            boolean accepted = run.isAccepted();
            if (json) {
                Files.copy(run.json(), System.out);
                System.out.flush();
            }
            return accepted ? 0 : 1;
        }
    }
}
