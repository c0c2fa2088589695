package io.h2h.host.operator;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** How much of their daily limits partners have used. */
@ProviderType
public interface LimitUsage {
    /**
     * A day's payments under one daily limit of a current profile, or in a currency that has none.
     *
     * @param currency empty for all
     * @param account the debit account; empty for all
     * @param amount null for all currencies together
     * @param action {@code reject} or {@code hold}; empty if there is no limit
     */
    record Use(
            String partnerId,
            LocalDate day,
            String currency,
            String account,
            long count,
            @Nullable Long maxCount,
            @Nullable BigDecimal amount,
            @Nullable BigDecimal maxAmount,
            String action) {}

    /** With no partner, of all; with no day, of today. */
    List<Use> on(@Nullable String partnerId, @Nullable LocalDate day);
}
