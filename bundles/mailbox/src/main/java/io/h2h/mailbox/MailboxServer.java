package io.h2h.mailbox;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.Extension;
import io.h2h.host.channel.ConnectionHandler;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ConfigResolver;
import io.h2h.mailbox.Logins.Login;
import io.h2h.store.Database;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.AsynchronousChannelGroup;
import java.nio.channels.AsynchronousSocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.util.io.IoUtils;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.server.subsystem.SubsystemFactory;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the mailbox's port for as long as this node has a mailbox configuration. */
@Component(
        configurationPid = "io.h2h.mailbox",
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        immediate = true,
        property = Extension.NAME + "=" + Credentials.CHANNEL_TYPE,
        service = ConnectionHandler.class)
public final class MailboxServer implements ConnectionHandler, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MailboxServer.class);
    private static final AttributeKey<Inbox> INBOX = new AttributeKey<>();
    private static final Duration DRAIN_PERIOD = Duration.ofMillis(20);
    private static final Duration EXPEL_PERIOD = Duration.ofSeconds(1);
    private static final Duration SWEEP_PERIOD = Duration.ofSeconds(2);
    private static final Duration EXPIRY_PERIOD = Duration.ofMinutes(10);
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);

    private final ServerSettings settings;
    private final Mailboxes mailboxes;
    private final Logins logins;
    private final Doorkeeper doorkeeper;
    private final InetSocketAddress address;
    // Two threads for a connection and one for a channel at most, which the limits on connections bound.
    private final ExecutorService sessions = Executors.newCachedThreadPool(threads("h2h-mailbox-session"));
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(3, threads("h2h-mailbox"));
    private final Set<AsynchronousSocketChannel> arriving = ConcurrentHashMap.newKeySet();
    private final AsynchronousChannelGroup group;
    private final SftpOnlyServer server;
    private final HandedSockets sockets;

    @Activate
    public MailboxServer(
            @Reference Database database,
            @Reference ConfigResolver config,
            @Reference Reception reception,
            Map<String, Object> properties)
            throws IOException {
        settings = ServerSettings.of(properties);
        Pairs pairs = new Pairs(database, reception, settings.limits());
        mailboxes = new Mailboxes(settings, new StoredFiles(database), pairs, reception);
        logins = new Logins(config);
        doorkeeper = new Doorkeeper(logins, settings.limits().maxConnections());
        address = new InetSocketAddress(settings.host(), settings.port());
        server = SftpOnlyServer.create(settings, doorkeeper, new Sftp());
        group = AsynchronousChannelGroup.withFixedThreadPool(1, threads("h2h-mailbox"));
        sockets = server.open(group, sessions);
        every(SWEEP_PERIOD, pairs::sweep);
        every(EXPEL_PERIOD, doorkeeper::expelWithdrawn);
        every(Comparators.min(EXPIRY_PERIOD, settings.limits().unfinishedExpiry()), this::expire);
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public void serve(AsynchronousSocketChannel connection) {
        arriving.add(connection);
        sessions.execute(() -> adopt(connection));
    }

    /** Lets busy connections finish for a while, cuts the rest, and waits for the commits that have begun. */
    @Deactivate
    @Override
    public void close() throws IOException {
        try {
            drain();
            sockets.close(true).await(STOP_WAIT);
        } finally {
            server.close(true);
            group.shutdown();
            MoreExecutors.shutdownAndAwaitTermination(chores, STOP_WAIT);
            MoreExecutors.shutdownAndAwaitTermination(sessions, STOP_WAIT);
        }
    }

    private void adopt(AsynchronousSocketChannel connection) {
        try {
            sockets.adopt(connection);
        } catch (Exception e) {
            LOG.info("A connection to the mailbox ended as it began: {}", e.toString());
            IoUtils.closeQuietly(connection);
        } finally {
            arriving.remove(connection);
        }
    }

    private void drain() {
        long deadline = System.nanoTime() + settings.limits().drainTimeout().toNanos();
        while (!arriving.isEmpty() || doorkeeper.connectionCount() > 0) {
            if (System.nanoTime() - deadline > 0) {
                LOG.warn(
                        "The mailbox stops, and cuts {} connections that are still busy", doorkeeper.connectionCount());
                return;
            }
            doorkeeper.expelIdle();
            Uninterruptibles.sleepUninterruptibly(DRAIN_PERIOD);
        }
    }

    private void expire() {
        int count = mailboxes.files().expire(settings.limits().unfinishedExpiry());
        if (count > 0) {
            LOG.warn("Removed {} uploads that were never renamed to a final name", count);
        }
    }

    // Failures are logged here, so the future has nothing to tell.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void every(Duration period, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (RuntimeException | LinkageError e) {
                LOG.warn("A chore of the mailbox failed and will be tried again", e);
            }
        };
        chores.scheduleWithFixedDelay(guarded, 0, period.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static ThreadFactory threads(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            // Instead of the class loader of whoever happened to need the thread.
            thread.setContextClassLoader(MailboxServer.class.getClassLoader());
            return thread;
        };
    }

    private final class Sftp implements SubsystemFactory {
        @Override
        public String getName() {
            return "sftp";
        }

        @Override
        public Command createSubsystem(ChannelSession channel) {
            Login login = Doorkeeper.loginOf(channel.getSession());
            Inbox inbox =
                    channel.getSession().computeAttributeIfAbsent(INBOX, key -> new Inbox(mailboxes, login.mailbox()));
            MailboxView view = new MailboxView(mailboxes, login.mailbox(), inbox);
            return new SftpSession(
                    channel, logins, view, sessions, settings.limits().idleTimeout());
        }
    }
}
