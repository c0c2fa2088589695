package io.h2h.mapping.worker;

import io.h2h.host.mapping.XmlElement;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Exact numbers in the shapes that the JOLT and JSONata libraries can carry. Nothing here rounds. */
public final class Decimals {
    public static final int MAX_DIGITS = 200;

    private static final int MAX_INT_DIGITS = 9;

    private Decimals() {}

    public static BigDecimal of(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            if (number.precision() > MAX_DIGITS || Math.abs((long) number.scale()) > MAX_DIGITS) {
                throw new Refusal("a number has more than " + MAX_DIGITS + " digits");
            }
            return number;
        }
        if (value instanceof Double || value instanceof Float) {
            throw new Refusal("the number " + value + " is a binary fraction, which is not exact");
        }
        if (value instanceof BigInteger whole) {
            return of(new BigDecimal(whole));
        }
        if (value instanceof Number whole) {
            return BigDecimal.valueOf(whole.longValue());
        }
        try {
            return of(new BigDecimal(String.valueOf(value).strip()));
        } catch (NumberFormatException e) {
            throw new Refusal("'" + value + "' is not a number");
        }
    }

    /** The libraries take positions and lengths only as {@code Integer}. */
    public static Number carried(BigDecimal number) {
        BigDecimal bounded = of(number);
        if (bounded.scale() <= 0 && bounded.precision() - bounded.scale() <= MAX_INT_DIGITS) {
            return bounded.intValueExact();
        }
        return new Plain(bounded);
    }

    /** The result of a calculation, which has no trailing zeros. */
    public static Number result(BigDecimal number) {
        return carried(number.stripTrailingZeros());
    }

    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        try {
            return dividend.divide(divisor);
        } catch (ArithmeticException e) {
            throw new Refusal(
                    dividend.toPlainString() + " divided by " + divisor.toPlainString() + " has no exact result");
        }
    }

    public static BigDecimal sum(List<?> numbers) {
        BigDecimal total = BigDecimal.ZERO;
        for (Object number : numbers) {
            total = total.add(of(number));
        }
        return total;
    }

    public static BigDecimal average(List<?> numbers) {
        return divide(sum(numbers), BigDecimal.valueOf(numbers.size()));
    }

    public static int compare(Object one, Object other) {
        return of(one).compareTo(of(other));
    }

    /** A copy for a library to work on. */
    public static @Nullable Object data(@Nullable Object value) {
        return copy(value, leaf -> {
            if (leaf instanceof XmlElement element) {
                return element.data();
            }
            return leaf instanceof BigDecimal number ? carried(number) : leaf;
        });
    }

    public static @Nullable Object copy(@Nullable Object value, UnaryOperator<@Nullable Object> leaves) {
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            fields.forEach((key, field) -> copy.put(key, copy(field, leaves)));
            return copy;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> copy = new ArrayList<>(items.size());
            items.forEach(item -> copy.add(copy(item, leaves)));
            return copy;
        }
        return leaves.apply(value);
    }

    /** The libraries make text of a number with {@code toString}, which would give 1E+10. */
    private static final class Plain extends BigDecimal {
        private static final long serialVersionUID = 1L;

        Plain(BigDecimal number) {
            super(number.unscaledValue(), number.scale());
        }

        @Override
        public String toString() {
            return toPlainString();
        }
    }
}
