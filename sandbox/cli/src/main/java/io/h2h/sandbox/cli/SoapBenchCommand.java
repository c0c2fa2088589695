package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.SoapBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "soap", description = "Time single payments and a file over SOAP.")
final class SoapBenchCommand implements Callable<Integer> {
    @Option(names = "--count", paramLabel = "N", description = "Payments of each kind (default: ${DEFAULT-VALUE}).")
    int count = 20_000;

    @Option(names = "--connections", paramLabel = "N", description = "In use at once (default: ${DEFAULT-VALUE}).")
    int connections = 64;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        if (count < 1 || count > 200_000 || connections < 1 || connections > 256) {
            throw new IllegalArgumentException("--count must be from 1 to 200000, and --connections from 1 to 256");
        }
        SoapBench.Result result = new SoapBench(count, connections).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
