package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.SimulatedCore;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.Packing;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * The scenario of a core that takes its time, reached by FIXML over HTTP. Every payment is valid, so each is posted.
 *
 * @param maxCredits in one request; 1 is without batch booking
 */
public record SlowCoreBench(PaymentFile format, int count, int runs, int latencyMs, int maxCredits) {
    /** The default of both the provider and the profile. */
    private static final int CONNECTIONS = 64;

    private static final int WARM_UP_FILES = 3;
    private static final int WARM_UP_REQUESTS = 20_000;
    private static final int MAX_WARM_UP_COUNT = 100_000;

    /**
     * One file. The shares are of the time from the simulator's first request to its last reply.
     *
     * @param busyPercent how much of it the connections spent inside the simulator
     * @param postingPercent the requests answered in it, against the most that the connections could carry
     */
    public record Run(
            double seconds,
            double jvmCpuSeconds,
            long requests,
            double postingSeconds,
            double busyPercent,
            double postingPercent) {}

    /**
     * As {@code --json} prints it.
     *
     * @param paymentsPerSecond of the median run, from the file's arrival to its final report
     * @param ceiling requests a second
     */
    public record Result(
            String format,
            int count,
            int latencyMs,
            int maxCredits,
            long paymentsPerSecond,
            long ceiling,
            Run median,
            List<Run> runs) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "slow core, %d ms, %s, %s %,d: median %.3f s, %,d payments/s, %.1f%% of %,d; %,d requests in %.3f s, connections %.1f%% busy; reports and ledger checked",
                    latencyMs,
                    maxCredits == 1 ? "singly" : "batches of " + maxCredits,
                    format,
                    count,
                    median.seconds(),
                    paymentsPerSecond,
                    100.0 * paymentsPerSecond / ceiling,
                    ceiling,
                    median.requests(),
                    median.postingSeconds(),
                    median.busyPercent());
        }
    }

    public Result run(BenchSetup setup) throws IOException {
        FormatBench files = new FormatBench(
                format, Packing.NONE, null, count, runs, 0, GeneratedPayments.References.ASCENDING, false);
        return setup.withSimulator((sandbox, partner) -> {
            SimulatedCore simulator = sandbox.simulator();
            BenchRig rig = new BenchRig(sandbox, partner, files, setup, new LedgerCore(simulator, maxCredits));
            Random seeds = new Random(setup.seed());
            for (int i = 1; i <= WARM_UP_FILES; i++) {
                rig.time("warm-up " + i, payments(seeds, Math.min(MAX_WARM_UP_COUNT, WARM_UP_REQUESTS * maxCredits)));
            }
            List<Run> timed = new ArrayList<>();
            for (int i = 1; i <= runs; i++) {
                simulator.behave(Map.of("latencyMs", latencyMs));
                timed.add(runOf(rig.time("run " + i, payments(seeds, count)), simulator.load()));
            }
            rig.checkPostings();
            Run median = timed.stream()
                    .sorted(Comparator.comparingDouble(Run::seconds))
                    .toList()
                    .get(runs / 2);
            return new Result(
                    files.name(),
                    count,
                    latencyMs,
                    maxCredits,
                    Math.round(count / median.seconds()),
                    ceiling(),
                    median,
                    timed);
        });
    }

    private Run runOf(BenchRig.Timing timing, JsonNode load) {
        double span = load.path("spanNanos").asLong() / 1e9;
        long requests = load.path("requests").asLong();
        return new Run(
                timing.seconds(),
                timing.jvmCpuSeconds(),
                requests,
                span,
                percent(load.path("busyNanos").asLong() / 1e9, CONNECTIONS * span),
                percent((double) requests, ceiling() * span));
    }

    private long ceiling() {
        return CONNECTIONS * 1000L / latencyMs;
    }

    private static double percent(double part, double whole) {
        return Math.round(1000 * part / whole) / 10.0;
    }

    private static GeneratedPayments payments(Random seeds, int size) {
        return new GeneratedPayments(
                seeds.nextLong(), size, 0, GeneratedPayments.References.ASCENDING, SandboxBank.today());
    }
}
