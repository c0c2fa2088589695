package io.h2h.host.partner;

import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import io.h2h.host.operator.FileState;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file, as its partner sees it.
 *
 * @param messageId the file's own id; empty if it has none or has not been read
 * @param status as a report would give it now; {@code RCVD} until intake has ended
 * @param counts payments by status; only those that occur
 * @param reason why the file as a whole was rejected
 */
public record FileStatus(
        String id,
        String name,
        String messageId,
        String correlationId,
        Instant receivedAt,
        FileState state,
        Status status,
        Map<Status, Long> counts,
        @Nullable Problem reason) {}
