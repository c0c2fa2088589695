package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.KafkaBench;
import io.h2h.sandbox.chaos.KafkaBroker;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "kafka", description = "Time single payments through a real Kafka broker, and check every answer.")
final class KafkaBenchCommand implements Callable<Integer> {
    private static final int MAX_COUNT = 500_000;

    @Option(names = "--count", paramLabel = "N", description = "Payments in a run (default: ${DEFAULT-VALUE}).")
    int count = 50_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs (default: ${DEFAULT-VALUE}).")
    int runs = 3;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        if (count < 1 || count > MAX_COUNT || runs < 1) {
            throw new IllegalArgumentException("--count must be from 1 to " + MAX_COUNT + ", and --runs at least 1");
        }
        String classPath = KafkaBroker.classPath()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Kafka is no part of the distribution; run ./h2h bench kafka in a checkout"));
        KafkaBench.Result result = new KafkaBench(classPath, count, runs).run(options.setup());
        options.print(result, result.sentence());
        return 0;
    }
}
