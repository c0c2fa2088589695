package io.h2h.sandbox.bench;

import java.util.List;
import java.util.Locale;

/**
 * The figures for one format, as {@code --json} prints them.
 *
 * @param paymentsPerSecond of the median run
 * @param seconds of each run, as is {@code jvmCpuSeconds}
 * @param peakHeapMegabytes the most that a collection left in use during the runs; 0 if there was none
 * @param liveHeap whether those were forced, full collections
 * @param deferredLagSeconds from the last final report until its payments were indexed and its records sealed
 */
public record BenchResult(
        String format,
        int count,
        int stored,
        long paymentsPerSecond,
        double medianSeconds,
        List<Double> seconds,
        List<Double> jvmCpuSeconds,
        String heap,
        long peakHeapMegabytes,
        boolean liveHeap,
        String references,
        boolean xsd,
        double deferredLagSeconds) {

    static BenchResult of(FormatBench bench, BenchSetup setup, List<BenchRig.Timing> timings) {
        List<Double> seconds = timings.stream().map(BenchRig.Timing::seconds).toList();
        double median = median(seconds);
        return new BenchResult(
                bench.name(),
                bench.count(),
                bench.stored(),
                Math.round(bench.count() / median),
                median,
                seconds,
                timings.stream().map(BenchRig.Timing::jvmCpuSeconds).toList(),
                setup.heap(),
                timings.stream()
                        .mapToLong(BenchRig.Timing::peakHeapMegabytes)
                        .max()
                        .orElse(0),
                bench.liveHeap(),
                bench.references().name().toLowerCase(Locale.ROOT),
                setup.xsdFolder() != null,
                timings.get(timings.size() - 1).lagSeconds());
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    public String sentence() {
        List<Double> sorted = seconds.stream().sorted().toList();
        return String.format(
                Locale.ROOT,
                "%s %,d%s: median %.3f s (%.3f-%.3f), %,d payments/s, heap %s (%s), %s references, %s, index and audit seal %.1f s later, reports and postings checked",
                format,
                count,
                stored == 0 ? "" : String.format(Locale.ROOT, " after %,d", stored),
                medianSeconds,
                sorted.get(0),
                sorted.get(sorted.size() - 1),
                paymentsPerSecond,
                heap,
                peakHeapMegabytes == 0
                        ? "no GC"
                        : "peak " + peakHeapMegabytes + " MB after " + (liveHeap ? "forced GC" : "GC"),
                references,
                xsd ? "XSD on" : "XSD OFF",
                deferredLagSeconds);
    }
}
