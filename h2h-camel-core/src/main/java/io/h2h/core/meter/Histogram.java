package io.h2h.core.meter;

import io.h2h.host.operator.Measurements;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** One provider's times. */
final class Histogram {
    private static final List<Duration> BOUNDS = IntStream.of(
                    1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000)
            .mapToObj(Duration::ofMillis)
            .toList();

    private final AtomicLongArray counts = new AtomicLongArray(BOUNDS.size() + 1);
    private final LongAdder total = new LongAdder();

    void add(long nanos) {
        int bucket = 0;
        while (bucket < BOUNDS.size() && nanos > BOUNDS.get(bucket).toNanos()) {
            bucket++;
        }
        counts.incrementAndGet(bucket);
        total.add(nanos);
    }

    Measurements.Latency read(String provider) {
        return new Measurements.Latency(
                provider,
                BOUNDS,
                IntStream.range(0, counts.length()).mapToObj(counts::get).toList(),
                total.sum());
    }
}
