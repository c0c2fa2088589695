package io.h2h.flows.endpoint;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import org.apache.camel.Component;
import org.apache.camel.DynamicPollingConsumer;
import org.apache.camel.Exchange;
import org.apache.camel.PollingConsumer;
import org.apache.camel.support.PollingConsumerSupport;
import org.apache.camel.support.ProcessorEndpoint;
import org.jspecify.annotations.Nullable;

/** An allowed HTTP address, to send to or to poll. */
final class HttpEndpoint extends ProcessorEndpoint {
    private final HttpCall call;

    HttpEndpoint(String uri, Component component, HttpCall call) {
        super(uri, component, call::send);
        this.call = call;
    }

    @Override
    public PollingConsumer createPollingConsumer() {
        return new Poller();
    }

    /** Polls on behalf of a message, whose payment the answer is recorded for. */
    private final class Poller extends PollingConsumerSupport implements DynamicPollingConsumer {
        Poller() {
            super(HttpEndpoint.this);
        }

        @Override
        public @Nullable Exchange receive(@Nullable Exchange exchange, long timeoutMillis) {
            return call.poll(requireNonNull(exchange), Duration.ofMillis(timeoutMillis));
        }

        @Override
        public @Nullable Exchange receive(@Nullable Exchange exchange) {
            return receive(exchange, 0);
        }

        @Override
        public @Nullable Exchange receiveNoWait(@Nullable Exchange exchange) {
            return receive(exchange, 0);
        }

        @Override
        public Exchange receive(long timeoutMillis) {
            throw new UnsupportedOperationException("Only pollEnrich can poll");
        }

        @Override
        public Exchange receive() {
            return receive(0);
        }

        @Override
        public Exchange receiveNoWait() {
            return receive(0);
        }
    }
}
