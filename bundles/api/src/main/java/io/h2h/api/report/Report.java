package io.h2h.api.report;

import io.h2h.api.Problem;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a partner is told about one file.
 *
 * @param id unique; at most 35 letters, digits and hyphens
 * @param baseName the report's file name before any extension: {@code NAME.<unique>.final}
 * @param messageName the input's kind, such as {@code pain.001.001.09} or {@code CSV}; empty if it could not be told
 * @param messageId the input's own id; empty if it has none or could not be read
 * @param reason why the file as a whole was rejected
 * @param counts payments by status; in a received report all are under {@code RCVD}; empty for a rejected file
 * @param payments in file order, streamed from the store; none in a received report or for a rejected file
 */
public record Report(
        String id,
        Kind kind,
        String baseName,
        Instant createdAt,
        String fileName,
        String messageName,
        String messageId,
        Status status,
        @Nullable Problem reason,
        Map<Status, Long> counts,
        Iterable<PaymentResult> payments) {

    /** When in a file's life the report is made. */
    public enum Kind {
        RECEIVED,
        FINAL,
        UPDATE
    }

    public long paymentCount() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
