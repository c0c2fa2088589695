package io.h2h.sandbox.bench;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.Packing;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The scenario of large files in one format, one after the other.
 *
 * @param spec the engine that reads the records, if not the format itself
 * @param stored payments of the same partner and day that are paid first, to fill the database
 * @param liveHeap whether to force full collections, which show what the heap really holds but spoil the times
 */
public record FormatBench(
        PaymentFile format,
        Packing packing,
        @Nullable SpecEngine spec,
        int count,
        int runs,
        int stored,
        GeneratedPayments.References references,
        boolean liveHeap) {
    private static final int MIN_WARM_UP_COUNT = 5_000;
    private static final int MAX_WARM_UP_COUNT = 100_000;
    private static final int MAX_FILL_COUNT = 1_000_000;
    private static final int WARM_UP_FILES = 2;
    private static final int PROBE_COUNT = 200;
    private static final double BAD_PERCENT = 1;
    private static final double PROBE_BAD_PERCENT = 10;

    public BenchResult run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, partner) -> {
            BenchRig rig = new BenchRig(sandbox, partner, this, setup, InProcessCore.await(sandbox.runningNode()));
            Random seeds = new Random(setup.seed());
            rig.probeDuplicates(payments(seeds, PROBE_COUNT, PROBE_BAD_PERCENT));
            for (int left = stored; left > 0; left -= MAX_FILL_COUNT) {
                rig.time("filling", payments(seeds, Math.min(left, MAX_FILL_COUNT), BAD_PERCENT));
            }
            for (int i = 1; i <= WARM_UP_FILES; i++) {
                rig.time(
                        "warm-up " + i,
                        payments(seeds, Math.max(MIN_WARM_UP_COUNT, Math.min(count, MAX_WARM_UP_COUNT)), BAD_PERCENT));
            }
            List<BenchRig.Timing> timings = new ArrayList<>();
            for (int i = 1; i <= runs; i++) {
                if (i == runs) {
                    rig.measureLag();
                }
                timings.add(rig.time("run " + i, payments(seeds, count, BAD_PERCENT)));
            }
            rig.checkPostings();
            return BenchResult.of(this, setup, timings);
        });
    }

    /** Such as {@code csv} or {@code csv+gzip}. */
    String name() {
        return (format + (spec == null ? "" : "+" + spec) + (packing == Packing.NONE ? "" : "+" + packing))
                .toLowerCase(Locale.ROOT);
    }

    private GeneratedPayments payments(Random seeds, int size, double badPercent) {
        return new GeneratedPayments(seeds.nextLong(), size, badPercent, references, SandboxBank.today());
    }
}
