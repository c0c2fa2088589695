package io.h2h.sandbox.cli;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import java.util.List;
import java.util.Locale;

/**
 * The figures for one format, as {@code --json} prints them.
 *
 * @param paymentsPerSecond of the median run
 * @param seconds of each run, as is {@code jvmCpuSeconds}
 */
record BenchResult(
        String format,
        int count,
        long paymentsPerSecond,
        double medianSeconds,
        List<Double> seconds,
        List<Double> jvmCpuSeconds,
        String heap,
        String references,
        boolean xsd) {

    static BenchResult of(
            PaymentFile format,
            int count,
            String heap,
            GeneratedPayments.References references,
            boolean xsd,
            List<BenchRig.Timing> timings) {
        List<Double> seconds = timings.stream().map(BenchRig.Timing::seconds).toList();
        List<Double> sorted = seconds.stream().sorted().toList();
        double median = (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
        return new BenchResult(
                format.name().toLowerCase(Locale.ROOT),
                count,
                Math.round(count / median),
                median,
                seconds,
                timings.stream().map(BenchRig.Timing::jvmCpuSeconds).toList(),
                heap,
                references.name().toLowerCase(Locale.ROOT),
                xsd);
    }

    String sentence() {
        List<Double> sorted = seconds.stream().sorted().toList();
        return String.format(
                Locale.ROOT,
                "%s %,d: median %.3f s (%.3f-%.3f), %,d payments/s, heap %s, %s references, %s, reports and postings checked",
                format,
                count,
                medianSeconds,
                sorted.get(0),
                sorted.get(sorted.size() - 1),
                paymentsPerSecond,
                heap,
                references,
                xsd ? "XSD on" : "XSD OFF");
    }
}
