package io.h2h.flows.pattern;

import static java.util.Objects.requireNonNull;

import io.h2h.flows.content.Values;
import io.h2h.flows.language.Expressions;
import io.h2h.flows.plan.Sequencing;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Leg;
import io.h2h.flows.run.Piece;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Processor;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/**
 * Puts the messages of one call in order. Camel's resequencers would mix the messages of different files, drop those
 * with equal numbers, and still hold some in memory when the payments are frozen.
 */
final class Resequencer extends BlockingPattern {
    private final String id;
    private final Sequencing config;
    private final Expression sequence;

    Resequencer(String id, Sequencing config, Expression sequence, Processor steps) {
        super(steps);
        this.id = id;
        this.config = config;
        this.sequence = sequence;
    }

    @Override
    void run(Exchange exchange) {
        Object key = config.stream()
                ? Expressions.wholeNumber(sequence, exchange)
                : sequence.evaluate(exchange, Object.class);
        Leg leg = Leg.of(exchange);
        Exchange copy = ExchangeHelper.createCopy(exchange, true);
        copy.getExchangeExtension().setUnitOfWork(null);
        leg.fork(copy, id);
        Piece piece = Piece.of(copy);
        if (piece != null) {
            piece.forked();
        }
        leg.call().backlog(id, Waiting.class, Waiting::new).add(key, copy);
    }

    private record Held(@Nullable Object key, long arrival, Exchange message) {}

    private final class Waiting implements Call.Backlog {
        private final PriorityQueue<Held> held;
        private long arrivals;
        private long sinceNanos;
        private @Nullable Long last;

        Waiting() {
            Comparator<Held> byKey = (left, right) -> Values.ORDER.compare(left.key(), right.key());
            held = new PriorityQueue<>((config.reverse() ? byKey.reversed() : byKey).thenComparingLong(Held::arrival));
        }

        synchronized void add(@Nullable Object key, Exchange message) {
            sinceNanos = held.isEmpty() ? System.nanoTime() : sinceNanos;
            held.add(new Held(key, arrivals++, message));
            boolean pressed = held.size() >= config.size()
                    || System.nanoTime() - sinceNanos > config.timeout().toNanos();
            if (!config.stream()) {
                if (pressed) {
                    flush();
                }
                return;
            }
            while (!held.isEmpty() && (pressed || (last != null && numberOfFirst() <= last + 1))) {
                last = Math.max(last == null ? Long.MIN_VALUE : last, numberOfFirst());
                releaseFirst();
                pressed = false;
            }
        }

        @Override
        public synchronized boolean flush() {
            boolean any = !held.isEmpty();
            while (!held.isEmpty()) {
                releaseFirst();
            }
            return any;
        }

        private long numberOfFirst() {
            return (Long) requireNonNull(held.element().key());
        }

        private void releaseFirst() {
            Exchange message = held.remove().message();
            try {
                processor.process(message);
            } catch (Exception e) {
                message.setException(e);
            }
            Piece piece = Piece.of(message);
            if (piece != null) {
                piece.arrived(message);
            }
            Leg.of(message).arrived(message, id);
            sinceNanos = System.nanoTime();
        }
    }
}
