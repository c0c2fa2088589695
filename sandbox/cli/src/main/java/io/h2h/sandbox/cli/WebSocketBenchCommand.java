package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.WebSocketBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "websocket", description = "Time a file's status events, live and resumed.")
final class WebSocketBenchCommand implements Callable<Integer> {
    @Option(names = "--count", paramLabel = "N", description = "Payments in the file (default: ${DEFAULT-VALUE}).")
    int count = 100_000;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        if (count < 1 || count > 1_000_000) {
            throw new IllegalArgumentException("--count must be from 1 to 1000000");
        }
        WebSocketBench.Result result = new WebSocketBench(count).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
