package io.h2h.host.testing;

import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import java.time.Instant;

/** A node that is no more than its name. */
public record NamedNode(String id) implements ThisNode {
    @Override
    public Trace.Event event(String event, String detail) {
        return new Trace.Event(Instant.now(), id, event, "", "", detail);
    }
}
