package io.h2h.mailbox;

import io.h2h.host.channel.ConnectionHandler;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.util.concurrent.ExecutionException;

/** Accepts connections on loopback and hands them over, as the host does. */
final class HostsPort implements Closeable {
    private final AsynchronousServerSocketChannel socket =
            AsynchronousServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private volatile ConnectionHandler handler;

    HostsPort() throws IOException {
        new Thread(this::accept, "hosts-port").start();
    }

    int number() throws IOException {
        return ((InetSocketAddress) socket.getLocalAddress()).getPort();
    }

    void handTo(ConnectionHandler next) {
        handler = next;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private void accept() {
        try {
            while (socket.isOpen()) {
                AsynchronousSocketChannel connection = socket.accept().get();
                handler.serve(connection);
            }
        } catch (ExecutionException | InterruptedException | IOException e) {
            if (socket.isOpen()) {
                throw new IllegalStateException(e);
            }
        }
    }
}
