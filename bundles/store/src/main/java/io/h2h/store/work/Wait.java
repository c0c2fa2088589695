package io.h2h.store.work;

import io.h2h.api.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Why and until when work rests.
 *
 * @param missing the step or extension whose arrival ends the wait early
 */
public record Wait(
        Kind kind,
        Duration time,
        @Nullable Problem reason,
        @Nullable String missing) {
    public static final Wait NONE = new Wait(Kind.BLOCKED, Duration.ZERO, null, null);

    /** The names are stored. */
    public enum Kind {
        /** All that could be posted has been; the rest has its time. The file's report does not wait for this. */
        PLANNED,
        /** Something outside the file is in the way. It is no failure, and is waited out however long it lasts. */
        BLOCKED,
        /** A failed attempt, which counts against the profile's limit. */
        RETRY,
        /** Until an operator acts: a step asked for it, or the failure cannot pass by itself. */
        REVIEW,
        /** Until an operator acts: the retries are used up. */
        DEAD_LETTER;

        public boolean needsOperator() {
            return this == REVIEW || this == DEAD_LETTER;
        }
    }

    public static Wait of(Kind kind, Duration time, Problem reason) {
        return new Wait(kind, time, reason, null);
    }
}
