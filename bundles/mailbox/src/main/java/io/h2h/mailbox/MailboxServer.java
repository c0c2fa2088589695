package io.h2h.mailbox;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.MoreExecutors;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ConfigResolver;
import io.h2h.mailbox.Logins.Login;
import io.h2h.store.Database;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.server.subsystem.SubsystemFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for as long as this node has a mailbox configuration. */
@Component(
        configurationPid = "io.h2h.mailbox",
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        service = {})
public final class MailboxServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MailboxServer.class);
    private static final AttributeKey<Inbox> INBOX = new AttributeKey<>();
    private static final Duration BIND_PERIOD = Duration.ofMillis(500);
    private static final Duration EXPEL_PERIOD = Duration.ofSeconds(1);
    private static final Duration EXPIRY_PERIOD = Duration.ofMinutes(10);
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);

    private final ServerSettings settings;
    private final Mailboxes mailboxes;
    private final Logins logins;
    private final Doorkeeper doorkeeper;
    // As many threads as there are channels, which the limits on connections bound.
    private final ExecutorService sessions = Executors.newCachedThreadPool(threads("h2h-mailbox-session"));
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(2, threads("h2h-mailbox"));
    private volatile @Nullable SshServer listening;
    private boolean bindFailureLogged;

    @Activate
    public MailboxServer(
            @Reference Database database,
            @Reference ConfigResolver config,
            @Reference Reception reception,
            Map<String, Object> properties) {
        settings = ServerSettings.of(properties);
        mailboxes = new Mailboxes(settings, new StoredFiles(database), reception, Clock.systemUTC());
        logins = new Logins(config);
        doorkeeper = new Doorkeeper(logins, settings.limits().maxConnections());
        every(BIND_PERIOD, this::listen);
        every(EXPEL_PERIOD, doorkeeper::expelWithdrawn);
        every(Comparators.min(EXPIRY_PERIOD, settings.limits().unfinishedExpiry()), this::expire);
    }

    /** Cuts all connections and frees the port, then waits for the commits that have begun. */
    @Deactivate
    @Override
    public void close() throws IOException {
        MoreExecutors.shutdownAndAwaitTermination(chores, STOP_WAIT);
        try {
            SshServer server = listening;
            if (server != null) {
                server.stop(true);
            }
        } finally {
            MoreExecutors.shutdownAndAwaitTermination(sessions, STOP_WAIT);
        }
    }

    boolean isListening() {
        return listening != null;
    }

    /** During an upgrade the older version of this bundle holds the port until it is removed. */
    private void listen() {
        if (isListening()) {
            return;
        }
        try {
            listening = start();
            LOG.info("The mailbox listens on {}:{}", settings.host(), settings.port());
        } catch (IOException | RuntimeException e) {
            if (!bindFailureLogged) {
                LOG.warn(
                        "The mailbox cannot listen on {}:{} and keeps trying: {}",
                        settings.host(),
                        settings.port(),
                        e.toString());
            }
            bindFailureLogged = true;
        }
    }

    private SshServer start() throws IOException {
        // SSHD logs an error for each bind that fails, so try first with a socket that accepts nobody.
        try (Socket trial = new Socket()) {
            trial.setReuseAddress(true);
            trial.bind(new InetSocketAddress(settings.host(), settings.port()));
        }
        SshServer server = SftpOnlyServer.create(settings, doorkeeper, new Sftp());
        try {
            server.start();
            return server;
        } catch (IOException | RuntimeException e) {
            server.close(true).await(STOP_WAIT);
            throw e;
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
            // SSHD's threads inherit this, instead of the class loader of whoever started the bundle.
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
