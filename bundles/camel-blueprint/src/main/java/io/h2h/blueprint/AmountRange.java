package io.h2h.blueprint;

import io.h2h.api.Payment;
import java.math.BigDecimal;
import org.apache.camel.Exchange;
import org.apache.camel.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.service.blueprint.container.ComponentDefinitionException;

/** {@code h2h:amount}, which is exact. Camel's simple language cuts off the decimals before it compares. */
record AmountRange(@Nullable BigDecimal above, @Nullable BigDecimal below, String currency) implements Predicate {
    /** What is not given is empty. */
    static AmountRange of(String above, String below, String currency) {
        if (above.isEmpty() && below.isEmpty()) {
            throw new ComponentDefinitionException("<h2h:amount> needs above or below");
        }
        if (!currency.matches("([A-Z]{3})?")) {
            throw new ComponentDefinitionException(
                    "The currency '" + currency + "' of <h2h:amount> is not a code such as EUR");
        }
        return new AmountRange(bound(above), bound(below), currency);
    }

    @Override
    public boolean matches(Exchange exchange) {
        Payment payment = Verdict.entryOf(exchange).payment();
        return (currency.isEmpty() || currency.equals(payment.currency()))
                && (above == null || payment.amount().compareTo(above) > 0)
                && (below == null || payment.amount().compareTo(below) < 0);
    }

    private static @Nullable BigDecimal bound(String text) {
        if (!text.matches("(\\d+(\\.\\d+)?)?")) {
            throw new ComponentDefinitionException(
                    "The bound '" + text + "' of <h2h:amount> is not a number such as 5000.00");
        }
        return text.isEmpty() ? null : new BigDecimal(text);
    }
}
