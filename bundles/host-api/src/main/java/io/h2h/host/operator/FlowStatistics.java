package io.h2h.host.operator;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** What the flows have done on this node, since their bundle started. */
@ProviderType
public interface FlowStatistics {
    /**
     * Counts and timings of one step, over all versions of its flow. Its time includes that of the steps inside it.
     *
     * @param step its {@code id}, or else its place, such as {@code steps/1/to}; empty for the flow as a whole
     * @param pattern such as {@code split}
     * @param totalNanos estimated from a sample of the messages while the step takes only microseconds
     */
    record Step(
            String flow, String step, String pattern, long messages, long failures, long totalNanos, long maxNanos) {}

    /** By flow, each in the order of its steps. */
    List<Step> list();
}
