package io.h2h.sandbox.bench;

import io.h2h.sandbox.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** From the launch of a node that has run before until no step is missing and its mailbox listens. */
public record StartBench(int runs) {
    /** The seconds of each start, and their median. */
    public record Result(double medianSeconds, List<Double> seconds) {
        public String sentence() {
            return String.format(Locale.ROOT, "start to ready: median %.1f s", medianSeconds);
        }
    }

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, unused) -> {
            Node node = sandbox.runningNode();
            List<Double> seconds = new ArrayList<>();
            while (seconds.size() < runs) {
                node.daemon().stop();
                long start = System.nanoTime();
                node.launch();
                node.awaitConsole();
                node.awaitReady();
                seconds.add((System.nanoTime() - start) / 1e9);
            }
            return new Result(BenchResult.median(seconds), seconds);
        });
    }
}
