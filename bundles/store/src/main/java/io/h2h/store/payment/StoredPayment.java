package io.h2h.store.payment;

import io.h2h.api.Payment;
import io.h2h.host.step.Routing;
import org.jspecify.annotations.Nullable;

/**
 * A payment as it was frozen.
 *
 * @param payment with the steps' amendments; this is what is posted
 * @param routing null if it was rejected before it had a route
 */
public record StoredPayment(
        Payment submitted, Payment payment, @Nullable Routing routing) {}
