package io.h2h.http;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Accepts from a socket that is not its own to close, and keeps one address from taking all connections. */
final class KeptConnector extends ServerConnector {
    private final ListenerSettings settings;
    private final Map<EndPoint, InetAddress> counted = new ConcurrentHashMap<>();
    private final Multiset<InetAddress> perAddress = ConcurrentHashMultiset.create();

    KeptConnector(Server server, ListenerSettings settings, ConnectionFactory... protocols) {
        // No acceptor thread: interrupting one would close the socket.
        super(server, 0, -1, protocols);
        this.settings = settings;
        setIdleTimeout(settings.idleTimeout().toMillis());
    }

    @Override
    public void close() {
        setAccepting(false);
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
}
