package io.h2h.core.meter;

import io.h2h.host.operator.Measurements;
import io.h2h.store.payment.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** All of a node's meters. Their names come from the configuration, never from a file, which bounds their number. */
public final class Meters implements Measurements {
    private record Name(String partnerId, String label) {}

    private final Map<Name, StepMeter> steps = new ConcurrentHashMap<>();
    private final Map<Name, LongAdder> postings = new ConcurrentHashMap<>();
    private final Map<Name, LongAdder> completed = new ConcurrentHashMap<>();
    private final Map<String, Histogram> latencies = new ConcurrentHashMap<>();

    public StepMeter ofStep(String code, String partnerId) {
        return steps.computeIfAbsent(new Name(partnerId, code), unused -> new StepMeter());
    }

    public PostingMeter ofPostings(String provider, String partnerId) {
        List<LongAdder> outcomes = new ArrayList<>();
        for (String outcome : PostingMeter.OUTCOMES) {
            outcomes.add(counter(postings, partnerId, outcome));
        }
        return new PostingMeter(latencies.computeIfAbsent(provider, unused -> new Histogram()), outcomes);
    }

    public void fileCompleted(String partnerId, Tally tally) {
        tally.byStatus()
                .forEach((status, count) ->
                        counter(completed, partnerId, status.name()).add(count));
    }

    @Override
    public List<Step> steps() {
        List<Step> read = new ArrayList<>();
        steps.forEach((name, meter) -> read.add(meter.read(name.label(), name.partnerId())));
        return read;
    }

    @Override
    public List<Count> postings() {
        return read(postings);
    }

    @Override
    public List<Count> completed() {
        return read(completed);
    }

    @Override
    public List<Latency> coreLatencies() {
        List<Latency> read = new ArrayList<>();
        latencies.forEach((provider, histogram) -> read.add(histogram.read(provider)));
        return read;
    }

    private static LongAdder counter(Map<Name, LongAdder> counters, String partnerId, String label) {
        return counters.computeIfAbsent(new Name(partnerId, label), unused -> new LongAdder());
    }

    private static List<Count> read(Map<Name, LongAdder> counters) {
        List<Count> read = new ArrayList<>();
        counters.forEach((name, counter) -> read.add(new Count(name.partnerId(), name.label(), counter.sum())));
        return read;
    }
}
