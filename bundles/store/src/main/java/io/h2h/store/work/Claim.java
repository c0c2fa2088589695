package io.h2h.store.work;

import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A node's right to one piece of work on a file, for as long as it renews the lease.
 *
 * @param part 0, unless the work is posting
 * @param lastWait why the attempt before stopped
 */
public record Claim(
        long fileId,
        WorkKind kind,
        int part,
        String partnerId,
        long token,
        String node,
        @Nullable Problem lastWait) {}
