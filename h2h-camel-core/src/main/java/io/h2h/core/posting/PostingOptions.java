package io.h2h.core.posting;

/**
 * A node's settings for posting.
 *
 * @param sandbox payments to other banks are posted even with no clearing channel
 * @param synchronousStandby a fail-over of the database forgets nothing, so it need not pause posting
 */
public record PostingOptions(boolean sandbox, boolean synchronousStandby) {}
