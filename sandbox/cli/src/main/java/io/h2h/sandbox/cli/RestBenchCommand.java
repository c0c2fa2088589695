package io.h2h.sandbox.cli;

import io.h2h.sandbox.bench.BenchSetup;
import io.h2h.sandbox.bench.RestPaymentsBench;
import io.h2h.sandbox.bench.RestUploadBench;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rest", description = "Time an upload and single payments over REST, and check every result.")
final class RestBenchCommand implements Callable<Integer> {
    private static final int MAX_COUNT = 1_000_000;
    private static final int MAX_SINGLES = 100_000;
    private static final int MAX_CONNECTIONS = 200;

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Payments in a file; 0 for no upload (default: ${DEFAULT-VALUE}).")
    int count = 100_000;

    @Option(
            names = "--singles",
            paramLabel = "N",
            description = "Single payments in a run; 0 for none (default: ${DEFAULT-VALUE}).")
    int singles = 30_000;

    @Option(names = "--connections", paramLabel = "N", description = "For single payments (default: ${DEFAULT-VALUE}).")
    int connections = 64;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs (default: ${DEFAULT-VALUE}).")
    int runs = 3;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Override
    public Integer call() throws IOException {
        if (count < 0
                || count > MAX_COUNT
                || singles < 0
                || singles > MAX_SINGLES
                || connections < 1
                || connections > MAX_CONNECTIONS
                || runs < 1) {
            throw new IllegalArgumentException("--count may be up to " + MAX_COUNT + ", --singles up to " + MAX_SINGLES
                    + " and --connections from 1 to " + MAX_CONNECTIONS + "; --runs must be at least 1");
        }
        BenchSetup setup = options.setup();
        if (count > 0) {
            RestUploadBench.Result result = new RestUploadBench(count, runs).run(setup);
            options.print(result, result.sentence());
        }
        if (singles > 0) {
            RestPaymentsBench.Result result = new RestPaymentsBench(singles, connections, runs).run(setup);
            options.print(result, result.sentence());
        }
        return 0;
    }
}
