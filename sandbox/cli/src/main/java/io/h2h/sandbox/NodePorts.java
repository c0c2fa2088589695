package io.h2h.sandbox;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;

/** The loopback ports of one node. A state that was saved with no HTTP port has 0 for it. */
public record NodePorts(int console, int mailbox, int http) {
    public static NodePorts free() throws IOException {
        return new NodePorts(LocalPostgres.freePort(), LocalPostgres.freePort(), LocalPostgres.freePort());
    }

    public String httpUrl() {
        return "http://127.0.0.1:" + http;
    }

    NodePorts completed() throws IOException {
        return http == 0 ? new NodePorts(console, mailbox, LocalPostgres.freePort()) : this;
    }
}
