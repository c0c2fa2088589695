package io.h2h.sandbox.chaos;

import com.sun.net.httpserver.HttpServer;
import io.h2h.sandbox.SimulatedCore;
import java.io.Closeable;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** What a proxy in front of a dead core does: it answers each request with 503. */
record FailingFront(HttpServer server) implements Closeable {
    /** On the port of a simulator that is not running. */
    static FailingFront inPlaceOf(SimulatedCore core) throws IOException {
        int port = URI.create(core.url()).getPort();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_UNAVAILABLE, -1);
            }
        });
        server.start();
        return new FailingFront(server);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
