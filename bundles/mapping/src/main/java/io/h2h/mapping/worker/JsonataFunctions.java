package io.h2h.mapping.worker;

import com.dashjoin.jsonata.Functions;
import com.dashjoin.jsonata.Jsonata;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes the place of every JSONata function whose result the library would pass through a double. */
final class JsonataFunctions {
    private static final int MAX_EXPONENT = 1000;
    private static final int MAX_ARGUMENTS = 3;

    private final Jsonata expression;

    private interface Body {
        @Nullable
        Object call(Object first, @Nullable Object second, @Nullable Object third) throws Throwable;
    }

    private JsonataFunctions(Jsonata expression) {
        this.expression = expression;
    }

    static void registerWith(Jsonata expression) {
        JsonataFunctions functions = new JsonataFunctions(expression);
        functions.defineArithmetic();
        functions.defineCarriers();
    }

    private void defineArithmetic() {
        define("sum", "<a<n>:n>", (all, b, c) -> Decimals.result(Decimals.sum(listOf(all))));
        aggregate("average", Decimals::average);
        aggregate("max", all -> Collections.max(all.stream().map(Decimals::of).toList()));
        aggregate("min", all -> Collections.min(all.stream().map(Decimals::of).toList()));
        unary("abs", BigDecimal::abs);
        unary("floor", number -> number.setScale(0, RoundingMode.FLOOR));
        unary("ceil", number -> number.setScale(0, RoundingMode.CEILING));
        unary("sqrt", number -> number.sqrt(MathContext.UNLIMITED));
        define(
                "number",
                "<(nsb)-:n>",
                (value, b, c) ->
                        value instanceof Boolean flag ? (Number) (flag ? 1 : 0) : Decimals.result(Decimals.of(value)));
        define(
                "round",
                "<n-n?:n>",
                (number, places, c) -> Decimals.result(
                        Decimals.of(number).setScale(places == null ? 0 : whole(places), RoundingMode.HALF_EVEN)));
        define("power", "<n-n:n>", (base, exponent, c) -> {
            BigDecimal power = Decimals.of(base).pow(Math.abs(whole(exponent)));
            return Decimals.result(whole(exponent) < 0 ? Decimals.divide(BigDecimal.ONE, power) : power);
        });
        define("parseInteger", "<s-s:n>", (text, picture, c) -> {
            Number number = Functions.parseInteger((String) text, (String) picture);
            return number == null ? null : Decimals.result(Decimals.of(number));
        });
        define("formatBase", "<n-n?:s>", (number, radix, c) -> {
            int base = radix == null ? 10 : whole(radix);
            if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
                throw new Refusal("the base " + base + " is not from 2 to 36");
            }
            return Decimals.of(number)
                    .setScale(0, RoundingMode.HALF_EVEN)
                    .toBigInteger()
                    .toString(base);
        });
        for (String name : List.of("eval", "random")) {
            expression.registerFunction(
                    name,
                    new Jsonata.JFunction(
                            (input, arguments) -> {
                                throw new Refusal("$" + name + " is not available, since it is not exact");
                            },
                            null));
        }
    }

    /** These only hand a value on. */
    private void defineCarriers() {
        define("lookup", "<x-s:x>", (from, key, c) -> Functions.lookup(from, (String) key));
        define("single", "<af?>", (all, test, c) -> Functions.single(listOf(all), test));
        define("reduce", "<afj?:j>", "foldLeft", (all, step, start) -> Functions.foldLeft(listOf(all), step, start));
        define("distinct", "<x:x>", (all, b, c) -> Functions.distinct(all));
        define("clone", "<(oa)-:o>", "functionClone", (value, b, c) -> Decimals.data(value));
        define("sort", "<af?:a>", (all, order, c) -> {
            List<Object> items = new ArrayList<>(listOf(all));
            if (order != null || !items.stream().allMatch(Number.class::isInstance)) {
                return Functions.sort(items, order);
            }
            items.sort(Decimals::compare);
            return items;
        });
        expression.registerFunction(
                "append",
                new Jsonata.JFunction(
                        (input, arguments) -> Functions.append(arguments.get(0), arguments.get(1)), "<xx:a>"));
    }

    private void aggregate(String name, Function<List<?>, BigDecimal> calculation) {
        define(
                name,
                "<a<n>:n>",
                (all, b, c) -> listOf(all).isEmpty() ? null : Decimals.result(calculation.apply(listOf(all))));
    }

    private void unary(String name, UnaryOperator<BigDecimal> calculation) {
        define(name, "<n-:n>", (number, b, c) -> Decimals.result(calculation.apply(Decimals.of(number))));
    }

    private void define(String name, String signature, Body body) {
        define(name, signature, name, body);
    }

    /** The library's own method only tells partial application how many parameters there are. */
    private void define(String name, String signature, String method, Body body) {
        expression.registerFunction(name, new Jsonata.JFunction(name, signature, Functions.class, null, method) {
            @Override
            @SuppressWarnings("rawtypes") // The library's signature.
            public @Nullable Object call(Object input, List arguments) {
                Object[] given = new Object[MAX_ARGUMENTS];
                for (int i = 0; i < Math.min(arguments.size(), MAX_ARGUMENTS); i++) {
                    given[i] = arguments.get(i);
                }
                try {
                    return given[0] == null ? null : body.call(given[0], given[1], given[2]);
                } catch (RuntimeException | Error e) {
                    throw e;
                } catch (Throwable e) {
                    throw new IllegalStateException(e);
                }
            }
        });
    }

    private static List<?> listOf(Object value) {
        return value instanceof List<?> items ? items : List.of(value);
    }

    private static int whole(@Nullable Object value) {
        BigDecimal number = Decimals.of(value).stripTrailingZeros();
        if (number.scale() > 0 || number.abs().compareTo(BigDecimal.valueOf(MAX_EXPONENT)) > 0) {
            throw new Refusal(value + " must be a whole number of at most " + MAX_EXPONENT);
        }
        return number.intValueExact();
    }
}
