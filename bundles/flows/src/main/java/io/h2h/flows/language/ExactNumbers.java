package io.h2h.flows.language;

import io.h2h.api.Problem;
import io.h2h.flows.content.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NoTypeConversionAvailableException;
import org.apache.camel.impl.converter.DefaultTypeConverter;
import org.apache.camel.support.PluginHelper;
import org.jspecify.annotations.Nullable;

/**
 * Simple compares numbers as longs if it can convert both, which would make 10000.50 no more than 10000. Here a
 * conversion that loses anything fails, so it goes on to compare decimals.
 */
public final class ExactNumbers extends DefaultTypeConverter {
    public ExactNumbers(CamelContext camel) {
        super(camel, PluginHelper.getPackageScanClassResolver(camel), camel.getInjector(), false, false);
    }

    @Override
    public <T> @Nullable T tryConvertTo(Class<T> type, @Nullable Object value) {
        if (value instanceof Number && type == BigDecimal.class) {
            return type.cast(new BigDecimal(value.toString()));
        }
        T converted = super.tryConvertTo(type, value);
        return loses(value, converted) ? null : converted;
    }

    /** For {@code convertBodyTo}. */
    @Override
    public <T> T mandatoryConvertTo(Class<T> type, @Nullable Exchange exchange, @Nullable Object value)
            throws NoTypeConversionAvailableException {
        T converted = super.mandatoryConvertTo(type, exchange, value);
        if (loses(value, converted)) {
            throw new IllegalArgumentException(
                    Problem.quote(String.valueOf(value)) + " is no " + type.getSimpleName() + "; it would be cut");
        }
        return converted;
    }

    @Override
    public <T> @Nullable T convertTo(Class<T> type, @Nullable Exchange exchange, @Nullable Object value) {
        return type == String.class && isData(value)
                ? type.cast(Values.toJson(value))
                : super.convertTo(type, exchange, value);
    }

    private static boolean loses(@Nullable Object value, @Nullable Object converted) {
        return converted instanceof Number
                && (value instanceof BigDecimal
                        || value instanceof Double
                        || value instanceof BigInteger
                        || value instanceof Long)
                && Values.ORDER.compare(value, converted) != 0;
    }

    /** As text, these are plain decimals and JSON, and not what Java makes of them. */
    private static boolean isData(@Nullable Object value) {
        return value instanceof BigDecimal || value instanceof Map || value instanceof List;
    }
}
