package io.h2h.host.operator;

import org.osgi.annotation.versioning.ProviderType;

/** The gateway process that this code runs in. */
@ProviderType
public interface ThisNode {
    /** Its name and a mark of this start, as the audit trail has them. */
    String id();

    /** An audit event that the gateway itself caused, at this moment. */
    Trace.Event event(String event, String detail);

    /** An audit event that a person caused. */
    default Trace.Event action(String actor, String event, String detail) {
        return event(event, "By " + actor + ": " + detail);
    }
}
