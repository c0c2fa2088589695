package io.h2h.sandbox.cli;

import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What soak and chaos share: a new sandbox for one run, and a verdict as the exit status. */
final class Trial {
    @Option(names = "--dir", paramLabel = "DIR", description = "A new folder to keep the sandbox in, stopped.")
    @Nullable
    Path folder;

    @Option(names = "--json", description = "Print one line of JSON.")
    boolean json;

    /** Works on a started sandbox, and returns the exit status. */
    @FunctionalInterface
    interface Body {
        int run(Sandbox sandbox, Distribution distribution) throws IOException;
    }

    int run(SandboxOptions options, Body body) throws IOException {
        if (folder != null && Files.exists(folder)) {
            throw new IllegalArgumentException(folder + " exists; --dir must name a new folder");
        }
        Distribution distribution = Distribution.current();
        try (ScratchFolder scratch = ScratchFolder.create();
                Sandbox sandbox = Sandbox.prepare(
                        folder == null ? scratch.path().resolve("sandbox") : folder, options, Terminal::progress)) {
            sandbox.start(distribution);
            return body.run(sandbox, distribution);
        }
    }

    int conclude(Object result, List<String> lines, long breaches) throws IOException {
        Terminal.result(json ? Json.MAPPER.writeValueAsString(result) : String.join("\n", lines));
        return breaches == 0 ? 0 : 1;
    }
}
