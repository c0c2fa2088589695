package io.h2h.sandbox;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;

/** The loopback ports of one node. */
public record NodePorts(int console, int mailbox) {
    public static NodePorts free() throws IOException {
        return new NodePorts(LocalPostgres.freePort(), LocalPostgres.freePort());
    }
}
