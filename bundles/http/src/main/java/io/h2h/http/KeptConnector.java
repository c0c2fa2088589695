package io.h2h.http;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.IO;

/**
 * Accepts from a socket that Jetty never sees, since it would close it, and keeps one address from taking all
 * connections.
 */
final class KeptConnector extends ServerConnector {
    private final ListenerSettings settings;
    private final ServerSocketChannel socket;
    private final Selector arrivals = Selector.open();
    private final Map<EndPoint, InetAddress> counted = new ConcurrentHashMap<>();
    private final Multiset<InetAddress> perAddress = ConcurrentHashMultiset.create();

    KeptConnector(Server server, ListenerSettings settings, ServerSocketChannel socket, ConnectionFactory... protocols)
            throws IOException {
        super(server, 1, -1, protocols);
        this.settings = settings;
        this.socket = socket;
        socket.register(arrivals, SelectionKey.OP_ACCEPT);
        setIdleTimeout(settings.idleTimeout().toMillis());
    }

    @Override
    public void open() {}

    @Override
    public boolean isOpen() {
        return arrivals.isOpen();
    }

    @Override
    public void accept(int acceptor) throws IOException {
        SocketChannel connection = socket.accept();
        if (connection == null) {
            awaitArrival();
            return;
        }
        try {
            connection.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            getSelectorManager().accept(connection);
        } catch (IOException e) {
            IO.close(connection);
        }
    }

    @Override
    public void close() {
        setAccepting(false);
        IO.close(arrivals);
    }

    @Override
    protected void onEndPointOpened(EndPoint endPoint) {
        super.onEndPointOpened(endPoint);
        if (endPoint.getRemoteSocketAddress() instanceof InetSocketAddress remote) {
            int others = perAddress.add(remote.getAddress(), 1);
            counted.put(endPoint, remote.getAddress());
            if (others >= settings.maxConnectionsPerAddress() || counted.size() > settings.maxConnections()) {
                endPoint.close();
            }
        }
    }

    @Override
    protected void onEndPointClosed(EndPoint endPoint) {
        InetAddress address = counted.remove(endPoint);
        if (address != null) {
            perAddress.remove(address);
        }
        super.onEndPointClosed(endPoint);
    }

    private void awaitArrival() throws IOException {
        try {
            arrivals.select(key -> {});
        } catch (ClosedSelectorException stopping) {
            setAccepting(false);
        }
    }
}
