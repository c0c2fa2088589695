package io.h2h.host.step;

import io.h2h.api.Problem;
import java.time.Duration;

/**
 * Thrown by a screening step that cannot decide on a group yet. It is no failure: the file's other groups are screened,
 * and this one comes again, as intake left it.
 */
public final class StepWaits extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Duration time;

    @SuppressWarnings("serial") // It never leaves the process.
    private final Problem reason;

    public StepWaits(Duration time, Problem reason) {
        super(reason.detail(), null, false, false);
        this.time = time;
        this.reason = reason;
    }

    /** After which the group comes again, unless its file is woken sooner. */
    public Duration time() {
        return time;
    }

    public Problem reason() {
        return reason;
    }
}
