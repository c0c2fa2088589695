package io.h2h.api.report;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Where one payment stands.
 *
 * @param payment in a report, as the partner submitted it; in the posting phase, as it was sent
 * @param reason present when the status is {@code RJCT} or {@code PDNG}
 * @param coreReference empty until it is posted
 */
public record PaymentResult(
        String id, Payment payment, Status status, @Nullable Problem reason, String coreReference) {}
