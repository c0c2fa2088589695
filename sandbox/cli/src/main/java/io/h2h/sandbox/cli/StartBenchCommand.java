package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.StartBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "start", description = "Time a node from its launch until it is ready.")
final class StartBenchCommand implements Callable<Integer> {
    private static final int RUNS = 3;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        StartBench.Result result = new StartBench(RUNS).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
