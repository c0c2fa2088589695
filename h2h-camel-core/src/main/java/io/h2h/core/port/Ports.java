package io.h2h.core.port;

import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Missing;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.Pins;
import io.h2h.core.registry.Selection;
import io.h2h.core.registry.StepRegistry;
import io.h2h.host.channel.ConnectionHandler;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Listens wherever a {@link ConnectionHandler} asks, and gives each connection to the version that is in service. While
 * one version replaces another the port stays open, and new connections queue.
 */
public final class Ports implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Ports.class);
    private static final Duration KEPT_WITHOUT_HANDLER = Duration.ofSeconds(30);
    private static final int BACKLOG = 512;

    private record Port(InetSocketAddress address, AsynchronousServerSocketChannel socket) {}

    private final StepRegistry registry;
    private final Executor threads;
    private final Map<String, Port> open = new HashMap<>();
    private final Map<String, Long> unservedSinceNanos = new HashMap<>();
    private final Set<String> complainedOf = new HashSet<>();
    private boolean closed;

    public Ports(StepRegistry registry, Executor threads) {
        this.registry = registry;
        this.threads = threads;
    }

    /** Opens, moves and closes ports to match the handlers. Call it on each arrival, and every second or so. */
    public synchronized void refresh() {
        Set<String> names = new HashSet<>(open.keySet());
        registry.all().stream()
                .filter(offer -> offer.kind() == Kind.LISTENER && !closed)
                .forEach(offer -> names.add(offer.name()));
        for (String name : names) {
            Optional<Offer> offer = registry.best(Kind.LISTENER, name, "");
            if (offer.isPresent()) {
                unservedSinceNanos.remove(name);
                listen(name, offer.get().service(ConnectionHandler.class).address());
            } else if (System.nanoTime() - unservedSinceNanos.computeIfAbsent(name, unused -> System.nanoTime())
                    > KEPT_WITHOUT_HANDLER.toNanos()) {
                shut(name);
            }
        }
        notifyAll();
    }

    @Override
    public synchronized void close() {
        closed = true;
        List.copyOf(open.keySet()).forEach(this::shut);
        notifyAll();
    }

    private void listen(String name, InetSocketAddress address) {
        Port current = open.get(name);
        if (current != null && current.address().equals(address)) {
            return;
        }
        shut(name);
        try {
            AsynchronousServerSocketChannel socket = AsynchronousServerSocketChannel.open();
            open.put(name, new Port(address, socket));
            socket.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, BACKLOG);
            threads.execute(() -> accept(name, socket));
            complainedOf.remove(name);
            LOG.info("The {} listens on {}", name, address);
        } catch (IOException | RuntimeException e) {
            shut(name);
            if (complainedOf.add(name)) {
                LOG.error("The {} cannot listen on {}, and will keep trying: {}", name, address, e.toString());
            }
        }
    }

    private void accept(String name, AsynchronousServerSocketChannel socket) {
        try {
            while (socket.isOpen()) {
                try {
                    handOver(name, socket, socket.accept().get());
                } catch (ExecutionException e) {
                    // Closed, or out of file handles: either way there is no hurry.
                    awaitChange();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void handOver(String name, AsynchronousServerSocketChannel socket, AsynchronousSocketChannel connection)
            throws InterruptedException {
        while (socket.isOpen()) {
            try (Pins pins = new Pins(registry, Selection.of(""))) {
                pins.pin(Kind.LISTENER, name).service(ConnectionHandler.class).serve(connection);
                return;
            } catch (Missing e) {
                awaitChange();
            } catch (IOException | RuntimeException | LinkageError e) {
                LOG.warn("The {} could not take a connection: {}", name, e.toString());
                break;
            }
        }
        closeQuietly(connection);
    }

    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void awaitChange() throws InterruptedException {
        wait(Duration.ofMillis(100).toMillis());
    }

    private void shut(String name) {
        Optional.ofNullable(open.remove(name)).ifPresent(port -> closeQuietly(port.socket()));
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LOG.debug("A socket did not close cleanly", e);
        }
    }
}
