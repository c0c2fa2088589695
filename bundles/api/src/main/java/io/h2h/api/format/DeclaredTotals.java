package io.h2h.api.format;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The count and control sum that a file states; either may be absent.
 *
 * @param sum of all amounts, whatever their currency
 * @param line where they are stated; 0 if unknown
 */
public record DeclaredTotals(@Nullable Long count, @Nullable BigDecimal sum, int line) {
    public static final DeclaredTotals NONE = new DeclaredTotals(null, null, 0);
}
