package io.h2h.events;

import io.h2h.host.operator.Trace;
import java.time.Instant;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code event_outbox}: the events of some payments of one group, or one event of the audit trail.
 *
 * @param partner null, as is the correlation id, if it is about no file
 * @param payments by their place in the group that starts at {@code first}
 */
record OutboxRow(
        long id,
        String code,
        Instant at,
        long fileId,
        @Nullable String partner,
        @Nullable String correlationId,
        int first,
        BitSet payments,
        boolean clearing,
        @Nullable Audited audited) {
    record Audited(long id, Trace.Event event) {}

    /** None if what it was about has been purged. */
    int events() {
        return audited == null ? payments.cardinality() : 1;
    }
}
