package io.h2h.flows.language;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.content.PaymentView;
import io.h2h.flows.content.StreamBody;
import io.h2h.flows.content.Values;
import io.h2h.flows.run.Leg;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.spi.Language;
import org.jspecify.annotations.Nullable;

/** JSONata, by the gateway's engine. The input is the body; {@code $headers}, {@code $properties} and {@code $payment} are bound. */
public final class Jsonata implements Language {
    public static final String NAME = "jsonata";

    private final Supplier<TransformEngine> engine;

    public Jsonata(Supplier<TransformEngine> engine) {
        this.engine = engine;
    }

    public static TransformSpec spec(String text) {
        return new TransformSpec(NAME, text, TransformSpec.DEFAULT_TIME_LIMIT);
    }

    @Override
    public Expression createExpression(String text) {
        TransformSpec spec = spec(text);
        // A script that only looks at headers must not use up a stream.
        return Expressions.of(exchange -> {
            Object body = exchange.getIn().getBody();
            return evaluate(spec, body instanceof StreamBody ? null : Values.data(body), exchange);
        });
    }

    @Override
    public Predicate createPredicate(String text) {
        Expression expression = createExpression(text);
        return exchange -> {
            Object value = expression.evaluate(exchange, Object.class);
            if (value != null && !(value instanceof Boolean)) {
                throw new GatewayException(ErrorCode.SYS_009, "A JSONata condition gave neither true nor false.");
            }
            return Boolean.TRUE.equals(value);
        };
    }

    @Nullable
    Object evaluate(TransformSpec spec, @Nullable Object input, Exchange exchange) {
        Map<String, Object> variables = new HashMap<>();
        if (spec.text().contains("$headers")) {
            variables.put("headers", Values.dataIn(exchange.getIn().getHeaders()));
        }
        if (spec.text().contains("$properties")) {
            variables.put("properties", Values.dataIn(exchange.getAllProperties()));
        }
        if (spec.text().contains("$payment")
                && exchange.getProperty(PaymentView.PROPERTY) instanceof PaymentView payment) {
            variables.put(PaymentView.PROPERTY, requireNonNull(Values.data(payment)));
        }
        try {
            return engine.get().apply(spec, input, variables);
        } catch (TransformFailure e) {
            throw new GatewayException(ErrorCode.SYS_009, "JSONata: " + e.getMessage());
        } catch (GatewayException e) {
            // The engine is away, which is nothing for the flow to catch.
            throw Leg.of(exchange).call().halt(e);
        }
    }
}
