package io.h2h.flows.plan;

import java.time.Duration;

/**
 * When an aggregation ends, apart from its expressions.
 *
 * @param size {@link Integer#MAX_VALUE} if none is fixed
 * @param idle how long a group waits for its next message
 * @param eager the predicate sees the message that arrives, and not the aggregate
 */
public record Completion(int size, Duration idle, boolean eager, boolean onStop) {
    public static Completion of(Place step, Limits limits) {
        return new Completion(
                step.has("completionSize") ? step.count("completionSize", 1, limits.groupSize()) : Integer.MAX_VALUE,
                step.time("completionTimeout", limits.groupLife(), limits.groupLife()),
                step.flag("eagerCheckCompletion", false),
                step.flag("forceCompletionOnStop", false));
    }
}
