package io.h2h.flows.pattern;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.plan.Node;
import io.h2h.flows.plan.Tripping;
import io.h2h.flows.run.Leg;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.ValidationException;
import org.apache.camel.model.CircuitBreakerDefinition;
import org.apache.camel.model.OnFallbackDefinition;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A circuit breaker, for one version of a flow on one node. */
final class Breaker extends BlockingPattern {
    private static final Logger LOG = LoggerFactory.getLogger(Breaker.class);

    private final CircuitBreaker circuit;
    private final @Nullable Processor fallback;

    Breaker(Node node, CircuitBreakerDefinition definition, Parts parts) throws Exception {
        super(parts.steps());
        OnFallbackDefinition onFallback = definition.getOnFallback();
        if (onFallback != null) {
            onFallback.setParent(definition);
        }
        fallback = onFallback == null ? null : parts.stepsOf(onFallback.getOutputs());
        Tripping tripping = Tripping.of(node.options());
        circuit = CircuitBreaker.of(
                node.label(),
                CircuitBreakerConfig.custom()
                        .failureRateThreshold(tripping.failurePercent())
                        .minimumNumberOfCalls(tripping.minimumCalls())
                        .slidingWindowSize(tripping.window())
                        .waitDurationInOpenState(Duration.ofSeconds(tripping.openSeconds()))
                        .permittedNumberOfCallsInHalfOpenState(tripping.trialCalls())
                        .ignoreExceptions(ValidationException.class)
                        .build());
        circuit.getEventPublisher()
                .onStateTransition(event -> LOG.warn("Circuit {}: {}", node.label(), event.getStateTransition()));
    }

    @Override
    void run(Exchange exchange) throws Exception {
        Object body = exchange.getIn().getBody();
        Map<String, Object> headers = new HashMap<>(exchange.getIn().getHeaders());
        Exception failure = circuit.tryAcquirePermission()
                ? attempt(exchange)
                : new GatewayException(
                        ErrorCode.SYS_010, "A service has failed too often.", new IOException("The circuit is open"));
        if (failure == null) {
            return;
        }
        if (fallback == null) {
            throw failure;
        }
        exchange.setException(null);
        exchange.getExchangeExtension().setRedeliveryExhausted(false);
        exchange.setProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, failure);
        exchange.getIn().setHeaders(headers);
        exchange.getIn().setBody(body);
        fallback.process(exchange);
    }

    private @Nullable Exception attempt(Exchange exchange) throws Exception {
        long start = System.nanoTime();
        try {
            processor.process(exchange);
        } catch (RuntimeException e) {
            exchange.setException(e);
        }
        Exception failure = exchange.getException();
        if (Leg.of(exchange).call().isHalted()) {
            circuit.releasePermission();
        } else if (failure == null) {
            circuit.onSuccess(System.nanoTime() - start, TimeUnit.NANOSECONDS);
        } else {
            circuit.onError(System.nanoTime() - start, TimeUnit.NANOSECONDS, failure);
        }
        return failure;
    }

    @Override
    public List<Processor> next() {
        return fallback == null ? List.of(processor) : List.of(processor, fallback);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        ServiceHelper.startService(fallback);
    }

    @Override
    protected void doStop() throws Exception {
        ServiceHelper.stopService(fallback);
        super.doStop();
    }
}
