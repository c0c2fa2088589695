package io.h2h.store.work;

import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/**
 * A node's right to work on a file, for as long as it renews the lease.
 *
 *
 * @param lastWait why the attempt before stopped
 */
public record Claim(
        long fileId,
        WorkKind kind,
        long token,
        String node,

        @Nullable Problem lastWait) {}
