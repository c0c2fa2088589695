package io.h2h.sandbox.cli;

import io.h2h.sandbox.Json;
import io.h2h.sandbox.bench.BenchSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every scenario of {@code bench} has. */
final class BenchOptions {
    @Option(names = "--heap", paramLabel = "SIZE", description = "The node's largest heap (default: ${DEFAULT-VALUE}).")
    String heap = "1g";

    @Option(names = "--schemas", paramLabel = "XSD_DIR", description = "ISO's schemas (default: xsd in H2H_CORPUS).")
    @Nullable
    Path schemas;

    @Option(names = "--seed", paramLabel = "N", description = "Of the generated payments (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--json", description = "Print one line of JSON for each result.")
    boolean json;

    BenchSetup setup() throws IOException {
        return new BenchSetup(heap, xsdFolder(), seed, Terminal::progress);
    }

    void print(Object result, String sentence) throws IOException {
        Terminal.result(json ? Json.MAPPER.writeValueAsString(result) : sentence);
    }

    private @Nullable Path xsdFolder() throws IOException {
        String corpus = System.getenv().getOrDefault("H2H_CORPUS", "");
        if (schemas == null && (corpus.isEmpty() || !Files.isDirectory(Path.of(corpus, "xsd")))) {
            Terminal.progress(
                    "WARNING: XSD VALIDATION IS OFF, so this is a lighter job. Name ISO's schemas with --schemas.");
            return null;
        }
        Path folder = Inputs.schemas(schemas == null ? Path.of(corpus, "xsd") : schemas);
        for (String name : BenchSetup.SCHEMA_FILES) {
            Inputs.file(folder.resolve(name));
        }
        return folder;
    }
}
