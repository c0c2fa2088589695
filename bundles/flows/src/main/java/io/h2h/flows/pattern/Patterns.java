package io.h2h.flows.pattern;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.content.Conversions;
import io.h2h.flows.content.Values;
import io.h2h.flows.language.DataPaths;
import io.h2h.flows.plan.Format;
import io.h2h.flows.plan.Node;
import io.h2h.flows.plan.Place;
import io.h2h.flows.plan.Plan;
import io.h2h.flows.plan.Sequencing;
import io.h2h.flows.run.Invalid;
import io.h2h.flows.run.Leg;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.NamedNode;
import org.apache.camel.Predicate;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.CircuitBreakerDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ResequenceDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.apache.camel.processor.DefaultProcessorFactory;
import org.apache.camel.processor.FilterProcessor;
import org.apache.camel.processor.SortProcessor;
import org.apache.camel.processor.WireTapProcessor;
import org.apache.camel.support.AsyncProcessorSupport;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Makes the processor of each step that is not Camel's own, untouched. */
public final class Patterns extends DefaultProcessorFactory {
    private static final int MAX_LOG_CHARS = 2_000;

    private final Plan plan;
    private final Bounds bounds;
    private final ExecutorService taps;
    private final Map<String, Aggregator> aggregators = new HashMap<>();
    private int idempotentConsumers;

    public Patterns(Plan plan, ExecutorService taps) {
        this.plan = plan;
        this.bounds = new Bounds(plan.limits());
        this.taps = taps;
    }

    public Aggregator aggregator(String id) {
        return requireNonNull(aggregators.get(id));
    }

    @Override
    public @Nullable Processor createChildProcessor(Route route, NamedNode definition, boolean mandatory)
            throws Exception {
        return definition instanceof SplitDefinition split
                ? new Splitting(nodeOf(split), plan.limits()).around(new Parts(route, split).steps())
                : null;
    }

    @Override
    public @Nullable Processor createProcessor(Route route, NamedNode definition) throws Exception {
        Node node = plan.nodes().get(definition.getId());
        if (node == null) {
            return null;
        }
        String id = requireNonNull(definition.getId());
        Parts parts = new Parts(route, (ProcessorDefinition<?>) definition);
        Place options = node.options();
        return switch (node.pattern()) {
            case "filter" -> filter(node, parts, route.getCamelContext());
            case "recipientList" -> parts.with(bounds.recipients(parts.expression(), options.text("delimiter", ",")));
            case "routingSlip" -> parts.with(bounds.recipients(parts.expression(), options.text("uriDelimiter", ",")));
            case "dynamicRouter" ->
                parts.with(bounds.router(id, parts.expression(), options.text("uriDelimiter", ",")));
            case "loop" ->
                options.flag("doWhile", false)
                        ? parts.withCondition(bounds.loopWhile(id, parts.predicate()))
                        : parts.with(bounds.loop(parts.expression()));
            case "wireTap" -> wireTap(node, parts, (WireTapDefinition<?>) definition);
            case "split" -> parts.with(new Splitting(node, plan.limits()).fragments(parts.expression()));
            case "aggregate" -> {
                aggregators.put(id, new Aggregator(plan, node, (AggregateDefinition) definition, parts));
                yield aggregator(id);
            }
            case "resequence" ->
                new Resequencer(
                        id,
                        Sequencing.of(options, plan.limits()),
                        parts.expression(((ResequenceDefinition) definition).getExpression()),
                        parts.stepsAsRoute());
            case "sort" ->
                new SortProcessor<>(bounds.sortable(parts.expression()), order(options.text("comparator", "")));
            case "claimCheck" -> StoredClaims.around(parts.createProcessor(), id);
            case "marshal" -> new Conversions(Format.of(options), plan.limits()).marshal();
            case "unmarshal" -> new Conversions(Format.of(options), plan.limits()).unmarshal();
            case "validate" -> validate(node, parts.predicate());
            case "idempotentConsumer" -> {
                String repository = options.text("idempotentRepository", plan.name() + "/" + ++idempotentConsumers);
                yield new StoredKeys(repository).consumer(node, parts.expression(), parts.steps());
            }
            case "throttle" -> parts.with(bounds.rate(parts.expression()));
            case "delay" -> parts.with(bounds.delay(id, parts.expression()));
            case "circuitBreaker" -> new Breaker(node, (CircuitBreakerDefinition) definition, parts);
            case "throwException" -> fail(parts.simple(options.text("message")));
            case "log" -> log(options, parts.simple(options.text("message")));
            default -> null;
        };
    }

    private Node nodeOf(NamedNode definition) {
        return requireNonNull(plan.nodes().get(definition.getId()));
    }

    private Processor filter(Node node, Parts parts, CamelContext camel) throws Exception {
        Predicate passes = parts.predicate();
        String sentence = node.options().text("description", "It did not pass a filter of " + plan.name() + ".");
        Processor steps = node.options().has("steps")
                ? parts.steps()
                : new AsyncProcessorSupport() {
                    @Override
                    public boolean process(Exchange exchange, AsyncCallback callback) {
                        callback.done(true);
                        return true;
                    }
                };
        Predicate noting = exchange -> {
            boolean passed = passes.matches(exchange);
            if (!passed) {
                Leg.of(exchange).journey().leaveOut(exchange, sentence);
                // With no steps of its own, it guards those that follow.
                exchange.setRouteStop(exchange.isRouteStop() || !node.options().has("steps"));
            }
            return passed;
        };
        return new FilterProcessor(camel, noting, steps);
    }

    private Processor wireTap(Node node, Parts parts, WireTapDefinition<?> definition) throws Exception {
        definition.executorService(taps);
        WireTapProcessor tap = (WireTapProcessor) parts.createProcessor();
        tap.setOnPrepare(copy -> {
            Consumer<Exchange> ended = Leg.of(copy).tap(copy, node.label());
            copy.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
                @Override
                public void onDone(Exchange exchange) {
                    ended.accept(exchange);
                }

                @Override
                public boolean allowHandover() {
                    return false;
                }
            });
        });
        return tap;
    }

    /** By the items themselves, or by a field of theirs; a leading minus reverses it. */
    private static Comparator<Object> order(String comparator) {
        String field = CharMatcher.is('-').trimLeadingFrom(comparator);
        Comparator<Object> rising =
                (left, right) -> Values.ORDER.compare(DataPaths.follow(left, field), DataPaths.follow(right, field));
        return comparator.startsWith("-") ? rising.reversed() : rising;
    }

    private Processor validate(Node node, Predicate valid) {
        String sentence = node.options().text("description", "It breaks a rule of " + plan.name() + ".");
        return exchange -> {
            if (!valid.matches(exchange)) {
                throw new Invalid(exchange, sentence);
            }
        };
    }

    private static Processor fail(Expression message) {
        return exchange -> {
            throw new GatewayException(ErrorCode.SYS_009, String.valueOf(message.evaluate(exchange, String.class)));
        };
    }

    private Processor log(Place options, Expression message) {
        Logger log = LoggerFactory.getLogger("io.h2h.flows." + plan.name());
        Level level = Level.valueOf(options.text("loggingLevel", "INFO").toUpperCase(Locale.ROOT));
        return exchange -> {
            if (log.isEnabledForLevel(level)) {
                String text = Accounts.maskAll(String.valueOf(message.evaluate(exchange, String.class)));
                log.atLevel(level)
                        .log(
                                "{}",
                                CharMatcher.javaIsoControl()
                                        .replaceFrom(Ascii.truncate(text, MAX_LOG_CHARS, "..."), ' '));
            }
        };
    }
}
