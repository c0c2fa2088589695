package io.h2h.flows.language;

import static java.util.Objects.requireNonNull;

import io.h2h.flows.content.Values;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.plan.Node;
import io.h2h.flows.run.Failures;
import io.h2h.host.mapping.TransformSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;
import org.apache.camel.processor.aggregate.UseLatestAggregationStrategy;
import org.apache.camel.processor.aggregate.UseOriginalAggregationStrategy;
import org.jspecify.annotations.Nullable;

/** The ways in which a flow joins messages. */
public final class Strategies {
    /** On a message whose failure was caught before it reached an aggregator: the failure in words. */
    public static final String CAUGHT = "h2h.caught";

    /** On a fragment that turned out to lie past the end of its stream. */
    public static final String BLANK = "h2h.blank";

    public static final String LIST = "list";

    private Strategies() {}

    public static AggregationStrategy named(String name, Jsonata jsonata, Limits limits) {
        if (name.equals("original")) {
            return new UseOriginalAggregationStrategy(true);
        }
        AggregationStrategy strategy = joining(name, jsonata, limits);
        return (old, next) -> next != null && next.getProperty(BLANK) != null ? old : strategy.aggregate(old, next);
    }

    private static AggregationStrategy joining(String name, Jsonata jsonata, Limits limits) {
        return switch (name) {
            case LIST -> (old, next) -> collect(old, next, limits);
            case "latest" -> new UseLatestAggregationStrategy();
            default -> {
                TransformSpec spec = Jsonata.spec(name.substring(Node.JSONATA_STRATEGY.length()));
                yield (old, next) -> compute(old, next, jsonata, spec);
            }
        };
    }

    /** The first failure stands. */
    private static Exchange collect(@Nullable Exchange old, @Nullable Exchange next, Limits limits) {
        Exchange result = resultOf(old, next);
        Collected bodies = old != null && old.getIn().getBody() instanceof Collected known ? known : new Collected();
        if (old != null && bodies.isEmpty()) {
            bodies.add(Values.data(old.getIn().getBody()));
        }
        if (bodies.size() == limits.groupSize()) {
            throw Limits.reached("groupSize", limits.groupSize());
        }
        bodies.keep(next == null ? null : next.getMessage().getBody(), limits);
        if (next != null && result.getException() == null) {
            result.setException(next.getException());
        }
        result.getIn().setBody(bodies);
        return result;
    }

    /** The expression owns a failure: it is told of it, and may fail in turn with {@code $error}. */
    private static Exchange compute(
            @Nullable Exchange old, @Nullable Exchange next, Jsonata jsonata, TransformSpec spec) {
        Exchange result = resultOf(old, next);
        Map<String, @Nullable Object> input = new LinkedHashMap<>();
        if (old != null) {
            input.put("old", Values.data(old.getIn().getBody()));
        }
        if (next != null) {
            input.put("new", Values.data(next.getMessage().getBody()));
            Exception failure = next.getException();
            input.put("error", failure == null ? next.getProperty(CAUGHT) : Failures.describe(failure));
        }
        input.values().removeIf(Objects::isNull);
        Object value = jsonata.evaluate(spec, input, result);
        result.setException(null);
        result.getIn().setBody(value);
        return result;
    }

    private static Exchange resultOf(@Nullable Exchange old, @Nullable Exchange next) {
        if (old != null) {
            return old;
        }
        // It was the fragment that stopped, and not the message that is made of it.
        requireNonNull(next).setRouteStop(false);
        return next;
    }

    private static final class Collected extends ArrayList<@Nullable Object> {
        private static final long serialVersionUID = 1L;

        private long bytes;

        void keep(@Nullable Object body, Limits limits) {
            Object data = Values.data(body);
            bytes += Values.bytes(data).length;
            if (bytes > limits.bodyBytes()) {
                throw Limits.reached("bodyBytes", limits.bodyBytes());
            }
            add(data);
        }
    }
}
