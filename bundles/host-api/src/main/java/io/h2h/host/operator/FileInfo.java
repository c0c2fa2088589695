package io.h2h.host.operator;

import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file, in one line.
 *
 * @param status as a report would give it now
 * @param counts payments by status
 * @param inDoubt how many of the pending payments may have been posted
 * @param reason why the file was rejected
 * @param waitingFor why the file or one of its reports is not moving; null when nothing is in its way
 */
public record FileInfo(
        String id,
        String partnerId,
        String name,
        String correlationId,
        Instant receivedAt,
        FileState state,
        Status status,
        Map<Status, Long> counts,
        long inDoubt,
        @Nullable Problem reason,
        @Nullable Problem waitingFor,
        int reportsDelivered) {}
