package io.h2h.sandbox.cli;

import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.soak.Soak;
import io.h2h.sandbox.soak.SoakPlan;
import io.h2h.sandbox.soak.SoakResult;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "soak", description = "Upgrade and roll back bundles while files flow, and check that none suffers.")
final class SoakCommand implements Callable<Integer> {
    private static final int DEFAULT_SWAPS = 100;

    @Option(names = "--swaps", paramLabel = "N", description = "An even number (default: " + DEFAULT_SWAPS + ").")
    @Nullable
    Integer swaps;

    @Option(names = "--short", description = "Each bundle up and back once; the pause is shown but has no limit.")
    boolean brief;

    @Option(names = "--seed", paramLabel = "N", description = "Of the generated files (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--dir", paramLabel = "DIR", description = "A new folder to keep the sandbox in, stopped.")
    @Nullable
    Path folder;

    @Option(names = "--json", description = "Print one line of JSON.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        if (brief && swaps != null) {
            throw new IllegalArgumentException("Give either --short or --swaps");
        }
        if (folder != null && Files.exists(folder)) {
            throw new IllegalArgumentException(folder + " exists; --dir must name a new folder");
        }
        SoakPlan plan = brief ? SoakPlan.brief(seed) : SoakPlan.whole(seed, swaps == null ? DEFAULT_SWAPS : swaps);
        Distribution distribution = Distribution.current();
        try (ScratchFolder scratch = ScratchFolder.create();
                Sandbox sandbox = Sandbox.prepare(
                        folder == null ? scratch.path().resolve("sandbox") : folder,
                        SandboxOptions.DEFAULTS,
                        Terminal::progress)) {
            sandbox.start(distribution);
            SoakResult result = new Soak(sandbox, plan, Terminal::progress).run(distribution);
            Terminal.result(json ? Json.MAPPER.writeValueAsString(result) : String.join("\n", result.lines()));
            return result.breachCount() == 0 ? 0 : 1;
        }
    }
}
