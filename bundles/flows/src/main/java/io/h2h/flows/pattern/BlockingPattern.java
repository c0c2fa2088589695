package io.h2h.flows.pattern;

import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.processor.DelegateAsyncProcessor;

/** A pattern that has steps of its own, and does its work on the caller's thread. */
abstract class BlockingPattern extends DelegateAsyncProcessor {
    BlockingPattern(Processor steps) {
        super(steps);
    }

    abstract void run(Exchange exchange) throws Exception;

    @Override
    public final boolean process(Exchange exchange, AsyncCallback callback) {
        try {
            run(exchange);
        } catch (Exception e) {
            exchange.setException(e);
        }
        callback.done(true);
        return true;
    }
}
