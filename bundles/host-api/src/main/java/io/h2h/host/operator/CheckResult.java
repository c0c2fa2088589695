package io.h2h.host.operator;

import io.h2h.api.Problem;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The verdict of a dry run. The count and the totals cover all payments that were read, rejected ones too.
 *
 * @param rejection null when the file would be accepted
 * @param totals by currency
 */
public record CheckResult(@Nullable Problem rejection, long count, Map<String, BigDecimal> totals) {}
