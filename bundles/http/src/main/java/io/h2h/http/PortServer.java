package io.h2h.http;

import com.google.common.net.HostAndPort;
import io.h2h.host.http.KeptPorts;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Jetty server for one port, with threads of its own, so that a flood of partners leaves the operators' port usable. */
final class PortServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(PortServer.class);
    private static final int MAX_THREADS = 64;
    /** Lets a request that is on the wire arrive, and be told to use a new connection next. */
    private static final Duration QUIET = Duration.ofMillis(300);

    private final InetSocketAddress address;
    private final ListenerSettings settings;
    private final Front front;
    private final Server server;
    private final KeptConnector connector;

    PortServer(InetSocketAddress address, ListenerSettings settings, Front front)
            throws IOException, GeneralSecurityException {
        this.address = address;
        this.settings = settings;
        this.front = front;
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
        threads.setName("h2h-http-" + address.getPort());
        threads.setDaemon(true);
        ConnectionFactory[] protocols = protocols();
        server = new Server(threads);
        connector = new KeptConnector(server, settings, KeptPorts.hold(address), protocols);
        server.addConnector(connector);
        server.setHandler(front);
        server.setErrorHandler(new Problems());
        try {
            server.start();
        } catch (Exception e) {
            close();
            throw new IOException("The listener on " + address + " did not start", e);
        }
    }

    String url() {
        return (settings.tls() == null ? "http://" : "https://")
                + HostAndPort.fromParts(address.getHostString(), address.getPort());
    }

    /** New connections queue for the next version from here on. */
    @Override
    public void close() {
        try {
            connector.close();
            int left = front.underway().drain(QUIET, settings.drainTimeout());
            if (left > 0) {
                LOG.warn("The listener on {} stops, and cuts {} requests", address, left);
            }
            server.stop();
        } catch (Exception e) {
            LOG.warn("The listener on {} did not stop cleanly", address, e);
        } finally {
            KeptPorts.release(address);
        }
    }

    private ConnectionFactory[] protocols() throws GeneralSecurityException {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        HttpConnectionFactory plain = new HttpConnectionFactory(http);
        Tls tls = settings.tls();
        if (tls == null) {
            return new ConnectionFactory[] {plain};
        }
        // There is one certificate and no virtual host, so checking the name is the client's business.
        http.addCustomizer(new SecureRequestCustomizer(false));
        return new ConnectionFactory[] {
            new SslConnectionFactory(tls.factory(address.equals(settings.partners())), plain.getProtocol()), plain
        };
    }
}
