package io.h2h.flows;

import io.h2h.flows.plan.Limits;
import io.h2h.flows.run.Journey;
import io.h2h.flows.run.Leg;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.spi.WrapAwareProcessor;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/** Stands before each step: counts and times it, and skips it once the call is halted. */
final class Watched extends DelegateAsyncProcessor implements WrapAwareProcessor {
    private final Statistics.Counter counter;
    private final int slot;

    /** The slot is the step's place in a call's tally. */
    Watched(Processor step, Statistics.Counter counter, int slot) {
        super(step);
        this.slot = slot;
        this.counter = counter;
    }

    @Override
    public Processor getWrapped() {
        return processor;
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        Journey journey = Leg.of(exchange).journey();
        if (journey.call().isHalted()) {
            exchange.setRouteStop(true);
        } else if (!journey.step()) {
            exchange.setException(
                    Limits.reached("steps", journey.call().plan().limits().steps()));
        } else {
            int[] tally = journey.call().tally();
            int weight = tally.length == 0 ? counter.count() : counter.countLater(++tally[slot]);
            long start = weight == 0 ? 0 : System.nanoTime();
            return processor.process(exchange, sync -> {
                counter.ended(weight, start, exchange.getException() != null);
                callback.done(sync);
            });
        }
        callback.done(true);
        return true;
    }
}
