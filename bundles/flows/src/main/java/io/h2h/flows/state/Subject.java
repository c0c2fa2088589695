package io.h2h.flows.state;

import io.h2h.api.step.PaymentEntry;
import io.h2h.store.file.FileIds;

/**
 * What a flow runs for: a payment at one step of its file's screening, or a completed aggregation.
 *
 * @param fileId negated, the id of an aggregation's group
 */
public record Subject(long fileId, int step, int position) {
    public static Subject ofGroup(long groupId) {
        return new Subject(-groupId, 0, 0);
    }

    /** As an outside service is told it. */
    public String id() {
        return fileId < 0 ? "group" + fileId : PaymentEntry.id(FileIds.text(fileId), position);
    }
}
