package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.BenchSetup;
import io.h2h.sandbox.bench.SlowCoreBench;
import io.h2h.sandbox.payments.PaymentFile;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "slow-core",
        description = "Time files through a slow core over HTTP, without and with batch booking, and check the ledger.")
final class SlowCoreBenchCommand implements Callable<Integer> {
    private static final int MAX_COUNT = 1_000_000;
    private static final int MAX_LATENCY_MS = 10_000;
    private static final int MAX_CREDITS = 1000;

    @Option(names = "--format", paramLabel = "FORMAT", description = "As for bench (default: pain001).")
    PaymentFile format = PaymentFile.PAIN001;

    @Option(names = "--count", paramLabel = "N", description = "Payments in a file (default: ${DEFAULT-VALUE}).")
    int count = 100_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed files (default: ${DEFAULT-VALUE}).")
    int runs = 3;

    @Option(names = "--latency", paramLabel = "MS", description = "Of each request (default: ${DEFAULT-VALUE}).")
    int latencyMs = 20;

    @Option(
            names = "--max-credits",
            split = ",",
            paramLabel = "N",
            defaultValue = "1,100",
            description = "In a request, where 1 is no batch booking (default: ${DEFAULT-VALUE}).")
    List<Integer> maxCredits = List.of();

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        requireUpTo("--count", count, MAX_COUNT);
        requireUpTo("--runs", runs, MAX_COUNT);
        requireUpTo("--latency", latencyMs, MAX_LATENCY_MS);
        maxCredits.forEach(most -> requireUpTo("--max-credits", most, MAX_CREDITS));
        BenchSetup setup = options.setup();
        for (int most : maxCredits) {
            SlowCoreBench.Result result = new SlowCoreBench(format, count, runs, latencyMs, most).run(setup);
            options.print(result, result.sentence());
        }
        return 0;
    }

    private static void requireUpTo(String option, int value, int max) {
        if (value < 1 || value > max) {
            throw new IllegalArgumentException(option + " must be from 1 to " + max);
        }
    }
}
