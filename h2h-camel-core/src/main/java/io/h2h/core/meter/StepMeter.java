package io.h2h.core.meter;

import io.h2h.host.operator.Measurements;
import java.util.concurrent.atomic.LongAdder;

/** One step's work for one partner. */
public final class StepMeter {
    private final LongAdder calls = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    public void called() {
        calls.increment();
    }

    public void failed() {
        failures.increment();
    }

    public void ranSince(long startNanos) {
        nanos.add(System.nanoTime() - startNanos);
    }

    Measurements.Step read(String code, String partnerId) {
        return new Measurements.Step(code, partnerId, calls.sum(), failures.sum(), nanos.sum());
    }
}
