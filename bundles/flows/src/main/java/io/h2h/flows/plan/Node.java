package io.h2h.flows.plan;

/**
 * One step of a flow.
 *
 * @param label its {@code id}, or else its path
 * @param options as they were written, and checked
 */
public record Node(String label, String pattern, Place options) {
    public static final String STRATEGY = "aggregationStrategy";
    public static final String JSONATA_STRATEGY = "jsonata:";
}
