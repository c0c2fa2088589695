package io.h2h.mailbox;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.mailbox.Logins.Login;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.server.auth.pubkey.PublickeyAuthenticator;
import org.apache.sshd.server.session.ServerSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets connections in, and puts out those that may not stay. */
final class Doorkeeper implements PublickeyAuthenticator, SessionListener {
    private static final Logger LOG = LoggerFactory.getLogger(Doorkeeper.class);
    private static final AttributeKey<Login> LOGIN = new AttributeKey<>();
    /** So that one stranger cannot take every connection. */
    private static final int MAX_STRANGERS_PER_ADDRESS = 32;

    /** Longer than a script pauses between two commands. */
    private static final Duration IDLE_GRACE = Duration.ofSeconds(2);

    private static final Duration LOGIN_GRACE = Duration.ofSeconds(5);

    private final Logins logins;
    private final int maxConnections;
    private final Set<Session> connections = ConcurrentHashMap.newKeySet();

    Doorkeeper(Logins logins, int maxConnections) {
        this.logins = logins;
        this.maxConnections = maxConnections;
    }

    /** Of a connection that is authenticated. */
    static Login loginOf(Session connection) {
        return requireNonNull(connection.getAttribute(LOGIN));
    }

    /** SSHD asks before it checks the signature, and no more after a good one: the last key accepted is the proven one. */
    @Override
    public boolean authenticate(String user, PublicKey key, ServerSession connection) {
        Optional<Login> login = logins.find(user, key);
        login.ifPresentOrElse(
                found -> connection.setAttribute(LOGIN, found),
                () -> LOG.info(
                        "No mailbox for user {} with key {} from {}",
                        Problem.quote(user),
                        SshKeys.fingerprint(key),
                        connection.getRemoteAddress()));
        return login.isPresent();
    }

    @Override
    public void sessionCreated(Session connection) {
        Activity.of(connection).touch();
        if (!admit(connection)) {
            LOG.warn("Too many connections; refused one from {}", connection.getRemoteAddress());
            connection.close(true);
        }
    }

    @Override
    public void sessionEvent(Session connection, Event event) {
        if (event == Event.Authenticated) {
            Activity.of(connection).touch();
            Login login = loginOf(connection);
            LOG.info(
                    "Mailbox {} opened with key {} from {}",
                    login.mailbox(),
                    login.identity().fingerprint(),
                    connection.getRemoteAddress());
        }
    }

    @Override
    public void sessionClosed(Session connection) {
        connections.remove(connection);
    }

    /** Each request checks its login too; this is for connections that are silent. */
    void expelWithdrawn() {
        for (Session connection : connections) {
            if (connection.isAuthenticated()
                    && logins.current(loginOf(connection)).isEmpty()) {
                LOG.info(
                        "Mailbox {}: closing a connection whose login was withdrawn",
                        loginOf(connection).mailbox());
                connection.close(true);
            }
        }
    }

    /** For a server that is stopping. */
    void expelIdle() {
        for (Session connection : connections) {
            if (Activity.of(connection).isIdleFor(connection.isAuthenticated() ? IDLE_GRACE : LOGIN_GRACE)) {
                connection.close(true);
            }
        }
    }

    int connectionCount() {
        return connections.size();
    }

    private synchronized boolean admit(Session connection) {
        InetAddress address = addressOf(connection);
        long strangers = connections.stream()
                .filter(other -> !other.isAuthenticated() && addressOf(other).equals(address))
                .count();
        return connections.size() < maxConnections
                && strangers < MAX_STRANGERS_PER_ADDRESS
                && connections.add(connection);
    }

    private static InetAddress addressOf(Session connection) {
        return ((InetSocketAddress) connection.getRemoteAddress()).getAddress();
    }
}
