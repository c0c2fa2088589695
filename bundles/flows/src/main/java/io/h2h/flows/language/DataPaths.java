package io.h2h.flows.language;

import com.google.common.base.CharMatcher;
import io.h2h.api.Problem;
import io.h2h.flows.content.PaymentView;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.spi.Language;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Camel's bean language, to which Simple hands a path such as {@code [amount]} or {@code .lines[0]}. It
 * looks into maps and lists, and calls no method.
 */
public final class DataPaths implements Language {
    private static final int TARGET = 1;
    private static final int PATH = 2;

    @Override
    public Expression createExpression(String unused, Object[] properties) {
        Object value = follow(properties[TARGET], (String) properties[PATH]);
        return new Expression() {
            @Override
            public <T> @Nullable T evaluate(Exchange exchange, Class<T> type) {
                return type.cast(value);
            }
        };
    }

    @Override
    public Expression createExpression(String text) {
        throw new IllegalArgumentException("A flow cannot call beans");
    }

    @Override
    public Predicate createPredicate(String text) {
        throw new IllegalArgumentException("A flow cannot call beans");
    }

    /** Null if the path leads nowhere. */
    public static @Nullable Object follow(@Nullable Object start, String path) {
        Object value = start;
        int from = 0;
        for (int at = 0; at <= path.length() && value != null; at++) {
            char next = at == path.length() ? '.' : path.charAt(at);
            if (next == '.' || next == '[' || next == ']') {
                value = at > from ? child(value, path.substring(from, at)) : value;
                from = at + 1;
            }
        }
        return value;
    }

    private static @Nullable Object child(Object parent, String name) {
        if (parent instanceof PaymentView payment) {
            return payment.require(name);
        }
        if (parent instanceof Map<?, ?> map) {
            return map.get(name);
        }
        if (parent instanceof List<?> list && name.equals("size")) {
            return list.size();
        }
        if (parent instanceof List<?> list && CharMatcher.inRange('0', '9').matchesAllOf(name)) {
            int index = Integer.parseInt(name);
            return index < list.size() ? list.get(index) : null;
        }
        throw new IllegalArgumentException("The value is no object, so it has no " + Problem.quote(name));
    }
}
