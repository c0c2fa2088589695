package io.h2h.nacha;

import io.h2h.api.Party;
import io.h2h.api.Problem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a payment whose place depends on the entry class.
 *
 * @param details open to additions
 * @param problem why the payment is rejected, if it is
 */
record Transfer(
        String reference,
        Party debtor,
        Party creditor,
        String remittance,
        Map<String, String> details,
        @Nullable Problem problem) {}
