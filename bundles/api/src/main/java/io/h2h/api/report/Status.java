package io.h2h.api.report;

import java.util.Set;

/** ISO 20022 statuses. {@link #RCVD} and {@link #PART} are only ever a group's. */
public enum Status {
    /** Received; nothing is said of the outcome. */
    RCVD,
    /** The core confirmed the credit at this bank. */
    ACSC,
    /** Debited, and on its way to another bank. */
    ACSP,
    /** No money moved. */
    RJCT,
    /** Not final; the reason says why. */
    PDNG,
    /** Some payments are accepted and the rest rejected. */
    PART;

    /** The status of a group whose payments have these statuses. */
    public static Status ofGroup(Set<Status> present) {
        if (present.size() == 1) {
            return present.iterator().next();
        }
        if (present.contains(PDNG)) {
            return PDNG;
        }
        return present.contains(RJCT) ? PART : ACSP;
    }
}
