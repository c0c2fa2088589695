package io.h2h.flows.pattern;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.flows.content.Snapshots;
import io.h2h.flows.content.Values;
import io.h2h.flows.language.Expressions;
import io.h2h.flows.language.Strategies;
import io.h2h.flows.plan.Completion;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.plan.Node;
import io.h2h.flows.plan.Plan;
import io.h2h.flows.run.Failures;
import io.h2h.flows.run.Leg;
import io.h2h.flows.state.Group;
import io.h2h.flows.state.Groups;
import io.h2h.flows.state.Subject;
import io.h2h.host.step.StepWaits;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.ExpressionSubElementDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Gathers messages in PostgreSQL, where any node can add to a group or complete it. Camel's aggregator keeps its
 * time-outs in one node's memory, and may complete a group again after a crash.
 */
public final class Aggregator extends BlockingPattern {
    private static final Duration WAIT_FOR_ROOM = Duration.ofSeconds(5);

    private final Plan plan;
    private final String id;
    private final Completion completion;
    private final Expression correlation;
    private final @Nullable Expression size;
    private final @Nullable Predicate complete;

    /** Null for a list, whose members keep their own messages so that an addition does not rewrite them all. */
    private final @Nullable AggregationStrategy strategy;

    Aggregator(Plan plan, Node node, AggregateDefinition definition, Parts parts) throws Exception {
        super(parts.stepsAsRoute());
        this.plan = plan;
        id = definition.getId();
        completion = Completion.of(node.options(), plan.limits());
        correlation = parts.expression(definition.getCorrelationExpression().getExpressionType());
        ExpressionSubElementDefinition sizing = definition.getCompletionSizeExpression();
        size = sizing == null ? null : parts.expression(sizing.getExpressionType());
        ExpressionSubElementDefinition ending = definition.getCompletionPredicate();
        complete = ending == null ? null : parts.predicate(ending.getExpressionType());
        strategy =
                node.options().text(Node.STRATEGY, Strategies.LIST).equals(Strategies.LIST) ? null : parts.strategy(id);
    }

    /** The steps that a completed group takes. */
    public AsyncProcessor steps() {
        return processor;
    }

    /** The message that a group has become. */
    public Exchange resultOf(Transaction tx, Group group, CamelContext camel) {
        Exchange result = Snapshots.restore(group.message(), camel);
        if (strategy == null) {
            List<@Nullable Object> bodies = new ArrayList<>();
            Groups.messages(tx, group).forEach(member -> bodies.add(Values.fromJson(member)));
            result.getIn().setBody(bodies);
        }
        result.setProperty(ExchangePropertyKey.AGGREGATED_SIZE, group.size());
        result.setProperty(ExchangePropertyKey.AGGREGATED_COMPLETED_BY, group.closedBy());
        return result;
    }

    @Override
    void run(Exchange exchange) {
        Leg leg = Leg.of(exchange);
        Subject subject = leg.journey().subject();
        if (subject.fileId() < 0 && !leg.isTapped()) {
            // Its payments would go on before the second group had decided.
            throw new IllegalStateException("An aggregate cannot be aggregated again; use a second flow");
        }
        String key = Expressions.key(correlation, exchange);
        long wanted = size == null ? completion.size() : Expressions.wholeNumber(size, exchange);
        Limits limits = plan.limits();
        Group.Aggregator owner = new Group.Aggregator(leg.call().partnerId(), plan.name(), plan.version(), id);
        leg.atomically(id, tx -> {
            Group before = Groups.open(tx, owner, key, completion.onStop(), limits)
                    .orElseThrow(() -> leg.call()
                            .halt(new StepWaits(
                                    WAIT_FOR_ROOM,
                                    new Problem(
                                            ErrorCode.SYS_011,
                                            Limits.reached("groups", limits.groups())
                                                    .problem()
                                                    .detail()))));
            Group after = add(tx, before, exchange, leg.isTapped() ? null : subject);
            String closedBy = isComplete(tx, after, exchange) ? "predicate" : "";
            Groups.update(
                    tx, after.closed(wanted > 0 && after.size() >= wanted ? "size" : closedBy), completion.idle());
            return "";
        });
    }

    private Group add(Transaction tx, Group group, Exchange exchange, @Nullable Subject waiting) {
        Limits limits = plan.limits();
        if (group.size() == limits.groupSize()) {
            throw Limits.reached("groupSize", limits.groupSize());
        }
        String kept = strategy == null ? Values.toJson(exchange.getIn().getBody()) : "";
        if (group.chars() + kept.length() > limits.bodyBytes()) {
            throw Limits.reached("bodyBytes", limits.bodyBytes());
        }
        Groups.addMember(tx, group, kept, waiting);
        return group.grown(kept.length(), joined(group, exchange));
    }

    private String joined(Group group, Exchange exchange) {
        if (strategy == null) {
            return group.size() == 0 ? Snapshots.of(exchange.getIn(), plan.limits()) : group.message();
        }
        Exchange next = exchange.copy();
        if (exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT) instanceof Throwable caught) {
            next.setProperty(Strategies.CAUGHT, Failures.describe(caught));
        }
        Exchange old =
                group.size() == 0 ? null : inLeg(Snapshots.restore(group.message(), exchange.getContext()), exchange);
        return Snapshots.of(
                Objects.requireNonNullElse(strategy.aggregate(old, next), next).getIn(), plan.limits());
    }

    private boolean isComplete(Transaction tx, Group group, Exchange exchange) {
        return complete != null
                && complete.matches(
                        completion.eager() ? exchange : inLeg(resultOf(tx, group, exchange.getContext()), exchange));
    }

    private static Exchange inLeg(Exchange restored, Exchange arriving) {
        Leg.of(arriving).attachTo(restored);
        return restored;
    }
}
