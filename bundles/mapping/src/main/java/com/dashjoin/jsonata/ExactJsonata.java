package com.dashjoin.jsonata;

import com.dashjoin.jsonata.Parser.Symbol;
import io.h2h.mapping.worker.Decimals;
import io.h2h.mapping.worker.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JSONata whose literals and operators are decimal, where the library's are doubles. It lives in the library's package
 * because the methods to override are visible only there. For one thread.
 */
public final class ExactJsonata extends Jsonata {
    private static final Pattern NUMBER_AT_END = Pattern.compile("\\d+(\\.\\d+)?([Ee][-+]?\\d+)?\\z");
    private static final int MAX_LITERAL_CHARS = 256;
    private static final BigDecimal SORT_OFFSET = new BigDecimal("5e" + (2 * Decimals.MAX_DIGITS + 1));

    private final Set<Symbol> sortKeys = Collections.newSetFromMap(new IdentityHashMap<>());
    private final String source;
    private final IdentityHashMap<Symbol, Number> literals = new IdentityHashMap<>();

    public ExactJsonata(String source) {
        super(source);
        this.source = source;
        validateInput = false;
        outputConvertNulls = false;
    }

    @Override
    public Object evaluate(Object input, Frame bindings) {
        current.set(this);
        return super.evaluate(input, bindings);
    }

    @Override
    Object evaluateLiteral(Symbol literal) {
        return literal.value instanceof Number
                ? literals.computeIfAbsent(literal, this::asWritten)
                : super.evaluateLiteral(literal);
    }

    /** The parser has kept only a double, with any minus sign folded in, and the position at which the digits end. */
    private Number asWritten(Symbol literal) {
        double parsed = ((Number) literal.value).doubleValue();
        Matcher digits = NUMBER_AT_END
                .matcher(source)
                .region(Math.max(0, literal.position - MAX_LITERAL_CHARS), literal.position);
        if (!digits.find() || Double.parseDouble(digits.group()) != Math.abs(parsed)) {
            throw new Refusal("the number before position " + literal.position + " cannot be read exactly");
        }
        BigDecimal written = new BigDecimal(digits.group());
        return Decimals.result(parsed < 0 ? written.negate() : written);
    }

    @Override
    Object evaluateUnary(Symbol unary, Object input, Frame environment) {
        if (!"-".equals(String.valueOf(unary.value))) {
            return super.evaluateUnary(unary, input, environment);
        }
        return evaluateNumericExpression(0, evaluate(unary.expression, input, environment), "-");
    }

    @Override
    Object evaluateNumericExpression(Object left, Object right, String operator) {
        if (left == null || right == null) {
            return super.evaluateNumericExpression(left, right, operator);
        }
        BigDecimal one = operand(left, operator);
        BigDecimal other = operand(right, operator);
        return Decimals.result(
                switch (operator) {
                    case "+" -> one.add(other);
                    case "-" -> one.subtract(other);
                    case "*" -> one.multiply(other);
                    case "/" -> Decimals.divide(one, other);
                    default -> one.remainder(other);
                });
    }

    private static BigDecimal operand(Object value, String operator) {
        if (!(value instanceof Number)) {
            throw new Refusal("'" + value + "' beside " + operator + " is not a number; $number() makes one of text");
        }
        return Decimals.of(value);
    }

    @Override
    Object evaluateEqualityExpression(Object left, Object right, String operator) {
        return left instanceof Number && right instanceof Number
                ? super.evaluateEqualityExpression(Decimals.compare(left, right), 0, operator)
                : super.evaluateEqualityExpression(left, right, operator);
    }

    @Override
    Object evaluateComparisonExpression(Object left, Object right, String operator) {
        return left instanceof Number && right instanceof Number
                ? super.evaluateComparisonExpression(Decimals.compare(left, right), 0, operator)
                : super.evaluateComparisonExpression(left, right, operator);
    }

    @Override
    Object evaluateSortExpression(Symbol sort, Object input, Frame environment) {
        sort.terms.forEach(term -> sortKeys.add(term.expression));
        return super.evaluateSortExpression(sort, input, environment);
    }

    /** The library orders numbers as doubles, so a sort key is made text of one width, which it orders exactly. */
    @Override
    Object evaluate(Symbol expression, Object input, Frame environment) {
        Object result = super.evaluate(expression, input, environment);
        return result instanceof Number && sortKeys.contains(expression)
                ? Decimals.of(result)
                        .add(SORT_OFFSET)
                        .setScale(Decimals.MAX_DIGITS, RoundingMode.UNNECESSARY)
                        .toPlainString()
                : result;
    }

    /** The library's copies its argument by way of JSON text and doubles. */
    @Override
    Object evaluateTransformExpression(Symbol transform, Object input, Frame environment) {
        JFunctionCallable function = (context, arguments) -> {
            Object copy = Decimals.data(arguments.get(0));
            for (Object match : copy == null ? List.of() : listOf(evaluate(transform.pattern, copy, environment))) {
                change(transform, match, environment);
            }
            return copy;
        };
        return new JFunction(function, "<(oa):o>");
    }

    @SuppressWarnings("unchecked") // The copy's maps take anything.
    private void change(Symbol transform, Object match, Frame environment) {
        Object update = evaluate(transform.update, match, environment);
        if (update != null && !(update instanceof Map)) {
            throw new JException("T2011", transform.update.position, update);
        }
        if (match instanceof Map<?, ?> fields) {
            if (update != null) {
                ((Map<Object, Object>) fields).putAll((Map<?, ?>) update);
            }
            if (transform.delete != null) {
                listOf(evaluate(transform.delete, match, environment)).forEach(fields::remove);
            }
        }
    }

    private static List<?> listOf(Object value) {
        if (value == null) {
            return List.of();
        }
        return value instanceof List<?> items ? items : List.of(value);
    }
}
