package io.h2h.mapping.worker;

import com.bazaarvoice.jolt.Modifier;
import com.bazaarvoice.jolt.common.Optional;
import com.bazaarvoice.jolt.modifier.function.Function;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of JOLT's modify operations, with decimal ones in place of all that calculate. */
@SuppressWarnings("deprecation") // JOLT marks its function interface so while the operations are "beta".
final class JoltFunctions {
    private static final Pattern CALL = Pattern.compile("=\\s*(\\w*)");
    /** Quoted text, or an argument that JOLT would read as a double. */
    private static final Pattern ARGUMENT =
            Pattern.compile("'[^']*'|(?<=[(,])\\s*([-+]?(?:\\d*\\.\\d+|\\d{19,}))\\s*(?=[,)])");

    static final Map<String, Function> ALL = all();

    private interface Calculation {
        BigDecimal of(List<BigDecimal> numbers);
    }

    private JoltFunctions() {}

    /** JOLT passes over a function that it does not know, which would leave an amount in cents as it is. */
    static @Nullable Object checked(@Nullable Object spec) {
        return Decimals.copy(spec, leaf -> {
            Matcher call = CALL.matcher(String.valueOf(leaf));
            if (!(leaf instanceof String text) || !call.lookingAt()) {
                return leaf;
            }
            if (!ALL.containsKey(call.group(1))) {
                throw new Refusal("the function '" + call.group(1) + "' is not known");
            }
            return ARGUMENT.matcher(text).replaceAll(found -> found.group(1) == null ? "$0" : "'$1'");
        });
    }

    private static Map<String, Function> all() {
        Map<String, Function> all = stock();
        for (String kind : List.of("int", "long", "double")) {
            UnaryOperator<BigDecimal> fit = kind.equals("double") ? number -> number : JoltFunctions::whole;
            all.put(kind + "Sum", calculating(0, numbers -> fit.apply(Decimals.sum(numbers))));
            all.put(
                    kind + "Subtract",
                    calculating(2, numbers -> fit.apply(numbers.get(0).subtract(numbers.get(1)))));
        }
        all.put("min", calculating(0, Collections::min));
        all.put("max", calculating(0, Collections::max));
        all.put("avg", calculating(0, Decimals::average));
        all.put("multiply", calculating(2, numbers -> numbers.get(0).multiply(numbers.get(1))));
        all.put("divide", calculating(2, numbers -> Decimals.divide(numbers.get(0), numbers.get(1))));
        all.put(
                "divideAndRound",
                calculating(
                        3,
                        numbers -> numbers.get(1)
                                .divide(numbers.get(2), numbers.get(0).intValueExact(), RoundingMode.HALF_UP)));
        all.put("abs", converting(BigDecimal::abs));
        all.put("toDouble", converting(number -> number));
        all.put("toInteger", converting(JoltFunctions::whole));
        all.put("toLong", converting(JoltFunctions::whole));
        return Map.copyOf(all);
    }

    /** {@code count} is 0 for any number of arguments. */
    private static Function calculating(int count, Calculation calculation) {
        return arguments -> {
            List<?> given = flat(arguments);
            if (given.stream().allMatch(Objects::isNull)) {
                return Optional.empty();
            }
            if (given.stream().anyMatch(Objects::isNull) || (count > 0 && given.size() != count)) {
                throw new Refusal("a calculation lacks a number or has one too many: " + given);
            }
            try {
                return Optional.of(Decimals.result(
                        calculation.of(given.stream().map(Decimals::of).toList())));
            } catch (ArithmeticException e) {
                throw new Refusal("the calculation with " + given + " has no result");
            }
        };
    }

    private static Function converting(UnaryOperator<BigDecimal> conversion) {
        return arguments -> {
            Object given = arguments.length == 1 ? arguments[0] : Arrays.asList(arguments);
            return given == null
                    ? Optional.empty()
                    : Optional.of(Decimals.copy(
                            given,
                            leaf -> leaf == null ? null : Decimals.carried(conversion.apply(Decimals.of(leaf)))));
        };
    }

    private static List<?> flat(Object[] arguments) {
        return arguments.length == 1 && arguments[0] instanceof List<?> items
                ? items
                : new ArrayList<>(Arrays.asList(arguments));
    }

    private static BigDecimal whole(BigDecimal number) {
        if (number.stripTrailingZeros().scale() > 0) {
            throw new Refusal(number.toPlainString() + " is not a whole number");
        }
        return number.setScale(0, RoundingMode.UNNECESSARY);
    }

    @SuppressWarnings("unchecked") // JOLT takes another set of functions, but does not show its own.
    private static Map<String, Function> stock() {
        try {
            Field field = Modifier.class.getDeclaredField("STOCK_FUNCTIONS");
            field.setAccessible(true);
            return new HashMap<>((Map<String, Function>) field.get(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The embedded JOLT keeps its functions elsewhere", e);
        }
    }
}
