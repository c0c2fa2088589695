package io.h2h.host.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Listening sockets that outlive the bundle that serves them, for servers that must select on their own sockets. Two
 * versions share one, and between two versions connections queue instead of being refused.
 */
public final class KeptPorts {
    private static final Duration KEPT_WITHOUT_HOLDER = Duration.ofSeconds(30);
    private static final int BACKLOG = 1024;
    private static final Map<InetSocketAddress, Port> PORTS = new HashMap<>();

    private static final class Port {
        final ServerSocketChannel socket;
        int holders;
        long timesHeld;

        Port(ServerSocketChannel socket) {
            this.socket = socket;
        }
    }

    private KeptPorts() {}

    /** A socket in non-blocking mode, which the holder must not close. */
    public static synchronized ServerSocketChannel hold(InetSocketAddress address) throws IOException {
        Port port = PORTS.get(address);
        if (port == null || !port.socket.isOpen()) {
            for (InetSocketAddress other : List.copyOf(PORTS.keySet())) {
                if (other.getPort() == address.getPort()) {
                    closeUnlessHeld(other);
                }
            }
            port = new Port(bind(address));
            PORTS.put(address, port);
        }
        port.holders++;
        port.timesHeld++;
        return port.socket;
    }

    public static synchronized void release(InetSocketAddress address) {
        Port port = requireNonNull(PORTS.get(address));
        port.holders--;
        long timesHeld = port.timesHeld;
        Thread closer = new Thread(() -> closeLater(address, port, timesHeld), "h2h-kept-port");
        closer.setDaemon(true);
        closer.setContextClassLoader(null);
        closer.start();
    }

    private static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            socket.setOption(StandardSocketOptions.SO_REUSEADDR, true)
                    .bind(address, BACKLOG)
                    .configureBlocking(false);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw new IOException("Cannot listen on " + address + ": " + e.getMessage(), e);
        }
    }

    private static void closeLater(InetSocketAddress address, Port port, long timesHeld) {
        try {
            Thread.sleep(KEPT_WITHOUT_HOLDER.toMillis());
            synchronized (KeptPorts.class) {
                if (port.equals(PORTS.get(address)) && port.timesHeld == timesHeld) {
                    closeUnlessHeld(address);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void closeUnlessHeld(InetSocketAddress address) throws IOException {
        Port port = requireNonNull(PORTS.get(address));
        if (port.holders == 0) {
            PORTS.remove(address);
            port.socket.close();
        }
    }
}
