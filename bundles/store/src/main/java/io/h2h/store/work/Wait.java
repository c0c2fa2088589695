package io.h2h.store.work;

import io.h2h.api.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Why and until when work rests.
 *
 * @param missing the step or extension whose arrival ends the wait early
 * @param failed whether this counts as a failed attempt
 */
public record Wait(
        Duration time, @Nullable Problem reason, @Nullable String missing, boolean failed) {
    public static final Wait NONE = new Wait(Duration.ZERO, null, null, false);
}
