package io.h2h.flows;

import io.h2h.host.operator.FlowStatistics;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** The counts and timings of all flows on this node. */
final class Statistics implements FlowStatistics {
    private record Key(String flow, String step, String pattern) {}

    private final Map<Key, Counter> counters = new LinkedHashMap<>();

    synchronized Counter of(String flow, String step, String pattern) {
        return counters.computeIfAbsent(new Key(flow, step, pattern), key -> new Counter());
    }

    @Override
    public synchronized List<Step> list() {
        return counters.entrySet().stream()
                .map(entry -> entry.getValue().read(entry.getKey()))
                .sorted(Comparator.comparing(Step::flow))
                .toList();
    }

    /** Reading the clock costs as much as a quick step, so while a step is quick only a sample is timed. */
    static final class Counter {
        private static final int SAMPLE = 64;
        private static final long QUICK_NANOS = 50_000;
        private static final long ALWAYS_TIMED = 1_000;

        private final AtomicLong messages = new AtomicLong();
        private final LongAdder failures = new LongAdder();
        private final LongAdder nanos = new LongAdder();
        private final LongAccumulator maxNanos = new LongAccumulator(Math::max, 0);
        private volatile boolean quick;

        /** Returns how many messages this one's time stands for; 0 if it is not to be timed. */
        int count() {
            return weightOf(messages.incrementAndGet());
        }

        /** The same for the last of so many messages, which are to be {@linkplain #add added} later. */
        int countLater(int uncounted) {
            return weightOf(messages.get() + uncounted);
        }

        void add(int count) {
            messages.addAndGet(count);
        }

        private int weightOf(long number) {
            if (!quick || number < ALWAYS_TIMED) {
                return 1;
            }
            return number % SAMPLE == 0 ? SAMPLE : 0;
        }

        void ended(int weight, long startNanos, boolean failed) {
            if (failed) {
                failures.increment();
            }
            if (weight > 0) {
                long took = System.nanoTime() - startNanos;
                nanos.add(took * weight);
                maxNanos.accumulate(took);
                quick = took < QUICK_NANOS;
            }
        }

        private Step read(Key key) {
            return new Step(
                    key.flow(), key.step(), key.pattern(), messages.get(), failures.sum(), nanos.sum(), maxNanos.get());
        }
    }
}
