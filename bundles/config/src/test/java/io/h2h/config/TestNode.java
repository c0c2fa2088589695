package io.h2h.config;

import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import java.time.Instant;

record TestNode() implements ThisNode {
    @Override
    public String id() {
        return "node";
    }

    @Override
    public Trace.Event event(String event, String detail) {
        return new Trace.Event(Instant.now(), id(), event, "", "", detail);
    }
}
