package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.IdleBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "idle", description = "Measure the processor time of a gateway whose partners send nothing.")
final class IdleBenchCommand implements Callable<Integer> {
    @Option(names = "--count", paramLabel = "N", description = "Partners (default: ${DEFAULT-VALUE}).")
    int count = 1_000;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        IdleBench.Result result = new IdleBench(count).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
