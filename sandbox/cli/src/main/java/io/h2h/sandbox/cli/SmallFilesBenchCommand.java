package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.SmallFilesBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "small-files", description = "Time small files from many partners, and check every report.")
final class SmallFilesBenchCommand implements Callable<Integer> {
    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Files in a run, ten from each partner (default: ${DEFAULT-VALUE}).")
    int count = 1_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs (default: ${DEFAULT-VALUE}).")
    int runs = 3;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        if (count < 10 || runs < 1) {
            throw new IllegalArgumentException("--count must be at least 10, and --runs at least 1");
        }
        SmallFilesBench.Result result = new SmallFilesBench(count / 10, count, runs).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
