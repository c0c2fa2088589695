package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.ConsoleBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "console", description = "Store many payments, then time every page and search of the web console.")
final class ConsoleBenchCommand implements Callable<Integer> {
    @Option(names = "--count", paramLabel = "N", description = "Payments in all (default: ${DEFAULT-VALUE}).")
    int count = 5_000_000;

    @Option(names = "--files", paramLabel = "N", description = "Files that they are in (default: ${DEFAULT-VALUE}).")
    int files = 5;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        if (files < 1 || count / files < 1 || count / files > 5_000_000) {
            throw new IllegalArgumentException("Each file must get from 1 to 5000000 payments");
        }
        ConsoleBench.Result result = new ConsoleBench(files, count / files).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
