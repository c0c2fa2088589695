package io.h2h.flows.pattern;

import io.h2h.flows.language.Expressions;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.run.Leg;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.ObjectHelper;
import org.jspecify.annotations.Nullable;

/** Wraps the expressions that say how often, how many or how long, so that each keeps to its limit. */
record Bounds(Limits limits) {
    /** A shorter delay is not worth a record. */
    private static final long DURABLE_DELAY_MILLIS = 1_000;

    Expression recipients(Expression addresses, String delimiter) {
        return Expressions.of(exchange -> addresses(addresses, delimiter, exchange));
    }

    Expression router(String id, Expression next, String delimiter) {
        return Expressions.of(exchange -> {
            try {
                boolean over = exchange.getException() != null || exchange.isRouteStop();
                List<Object> addresses = over ? List.of() : addresses(next, delimiter, exchange);
                return goesOn(id, !addresses.isEmpty(), exchange) ? addresses : null;
            } catch (RuntimeException e) {
                // Camel's router loses what its expression throws after the first round.
                exchange.setException(e);
                return null;
            }
        });
    }

    Predicate loopWhile(String id, Predicate condition) {
        return exchange -> goesOn(id, exchange.getException() == null && condition.matches(exchange), exchange);
    }

    Expression loop(Expression count) {
        return Expressions.of(exchange -> atMost("rounds", limits.rounds(), Expressions.wholeNumber(count, exchange)));
    }

    Expression sortable(Expression items) {
        return Expressions.of(
                exchange -> listOf(items.evaluate(exchange, Object.class), ",", "sortSize", limits.sortSize()));
    }

    Expression rate(Expression requests) {
        return Expressions.of(exchange -> {
            long rate = Expressions.wholeNumber(requests, exchange);
            if (rate < 1) {
                throw new IllegalArgumentException("A throttle of " + rate + " would let nothing through");
            }
            return atMost("throttle", Integer.MAX_VALUE, rate);
        });
    }

    /** After a restart, only what is left of it. */
    Expression delay(String id, Expression millis) {
        return Expressions.of(exchange -> {
            long delay = atMost("delay", limits.delay().toMillis(), Expressions.wholeNumber(millis, exchange));
            if (delay < DURABLE_DELAY_MILLIS) {
                return delay;
            }
            String due = Leg.of(exchange).atomically(id, tx -> Long.toString(System.currentTimeMillis() + delay));
            return Math.max(0, Long.parseLong(due) - System.currentTimeMillis());
        });
    }

    private List<Object> addresses(Expression addresses, String delimiter, Exchange exchange) {
        List<Object> found =
                listOf(addresses.evaluate(exchange, Object.class), delimiter, "recipients", limits.recipients());
        found.replaceAll(address -> Objects.toString(address, "").strip());
        found.removeIf(""::equals);
        return found;
    }

    private boolean goesOn(String id, boolean again, Exchange exchange) {
        String counter = "h2h.rounds." + id;
        int rounds = exchange.removeProperty(counter) instanceof Integer known ? known : 0;
        if (again) {
            exchange.setProperty(counter, (int) atMost("rounds", limits.rounds(), rounds + 1L));
        }
        return again;
    }

    private static List<Object> listOf(@Nullable Object value, String delimiter, String limit, int most) {
        List<Object> items = new ArrayList<>();
        for (Object item : ObjectHelper.createIterable(value, delimiter)) {
            atMost(limit, most, items.size() + 1L);
            items.add(item);
        }
        return items;
    }

    private static long atMost(String limit, long most, long value) {
        if (value > most) {
            throw Limits.reached(limit, most);
        }
        return value;
    }
}
