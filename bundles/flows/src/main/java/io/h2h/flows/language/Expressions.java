package io.h2h.flows.language;

import io.h2h.api.Problem;
import io.h2h.flows.content.Values;
import java.math.BigDecimal;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/** Camel expressions from functions. */
public final class Expressions {
    private Expressions() {}

    public static Expression of(Function<Exchange, @Nullable Object> function) {
        return new ExpressionAdapter() {
            @Override
            public @Nullable Object evaluate(Exchange exchange) {
                return function.apply(exchange);
            }
        };
    }

    /** Never rounds: a fraction is a failure. */
    public static long wholeNumber(Expression expression, Exchange exchange) {
        String text =
                String.valueOf(expression.evaluate(exchange, Object.class)).strip();
        try {
            return new BigDecimal(text).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IllegalArgumentException(Problem.quote(text) + " is not a whole number");
        }
    }

    /** A key must be there, or all messages without one would be taken for the same. */
    public static String key(Expression expression, Exchange exchange) {
        Object value = expression.evaluate(exchange, Object.class);
        String key = Values.text(Values.bytes(value));
        if (key.isEmpty()) {
            throw new IllegalArgumentException("The message has no key");
        }
        return key;
    }
}
