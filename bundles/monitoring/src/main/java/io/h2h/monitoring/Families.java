package io.h2h.monitoring;

import io.h2h.host.operator.Measurements;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Gathers metrics, and names each {@code h2h_...}. */
final class Families {
    static final double NANOS_PER_SECOND = 1e9;
    private static final String PREFIX = "h2h_";

    /** Takes one value of a metric, with the values of its labels. */
    interface Family {
        void add(double value, String... labelValues);

        default void add(long value, String... labelValues) {
            add((double) value, labelValues);
        }
    }

    private final List<Supplier<MetricSnapshot>> families = new ArrayList<>();

    Family gauge(String name, String help, String... labels) {
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name(PREFIX + name).help(help);
        families.add(gauge::build);
        return (value, values) -> gauge.dataPoint(new GaugeDataPointSnapshot(value, Labels.of(labels, values), null));
    }

    /** Its name gets the ending {@code _total}. */
    Family counter(String name, String help, String... labels) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name(PREFIX + name).help(help);
        families.add(counter::build);
        return (value, values) ->
                counter.dataPoint(new CounterDataPointSnapshot(value, Labels.of(labels, values), null, 0));
    }

    void latencies(String name, String help, List<Measurements.Latency> latencies) {
        HistogramSnapshot.Builder histogram =
                HistogramSnapshot.builder().name(PREFIX + name).help(help);
        for (Measurements.Latency latency : latencies) {
            List<Double> bounds = new ArrayList<>();
            latency.bounds().forEach(bound -> bounds.add(bound.toNanos() / NANOS_PER_SECOND));
            bounds.add(Double.POSITIVE_INFINITY);
            histogram.dataPoint(HistogramDataPointSnapshot.builder()
                    .labels(Labels.of("provider", latency.provider()))
                    .classicHistogramBuckets(ClassicHistogramBuckets.of(bounds, latency.counts()))
                    .sum(latency.nanos() / NANOS_PER_SECOND)
                    .build());
        }
        families.add(histogram::build);
    }

    List<MetricSnapshot> snapshots() {
        return families.stream().map(Supplier::get).toList();
    }

    static double secondsSince(Instant then) {
        return Math.max(0, Duration.between(then, Instant.now()).toSeconds());
    }
}
