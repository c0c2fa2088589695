package io.h2h.events;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.Accounts;
import io.h2h.api.GatewayException;
import io.h2h.host.event.Event;
import io.h2h.host.event.EventBroker;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.event.EventChannel;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's thread for one channel. It sends while it has the lease, and has no transaction open meanwhile. */
final class ChannelRelay {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelRelay.class);
    private static final Duration IDLE = Duration.ofMillis(200);
    private static final Duration STANDBY = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);
    private static final Duration SEND_LIMIT = Duration.ofSeconds(60);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(15);
    private static final int GROWTH = 8;
    private static final int MAX_ERROR_CHARS = 400;

    private final Database database;
    private final EventChannel channel;
    private final EventBroker broker;
    private final Lease lease;
    private final Thread thread;
    private final AtomicReference<EventBroker.@Nullable Connection> connection = new AtomicReference<>();
    private volatile boolean stopping;
    private volatile @Nullable Long sendingSinceNanos;
    private int rowLimit = 1;
    private Duration pause = STANDBY;

    ChannelRelay(Database database, String node, EventChannel channel, EventBroker broker) {
        this.database = database;
        this.channel = channel;
        this.broker = broker;
        lease = new Lease(channel.name(), node);
        thread = new Thread(this::run, "h2h-events-" + channel.name());
        thread.setDaemon(true);
        thread.setContextClassLoader(broker.getClass().getClassLoader());
    }

    void start() {
        thread.start();
    }

    EventChannel channel() {
        return channel;
    }

    EventBroker broker() {
        return broker;
    }

    boolean isAlive() {
        return thread.isAlive();
    }

    /** From another thread, since a send can outlast the lease. */
    void renew(Transaction tx) {
        lease.renew(tx);
    }

    /** A broker that has stopped reading can block a send for ever. */
    void endOverdueSend() {
        Long since = sendingSinceNanos;
        if (since != null && System.nanoTime() - since > SEND_LIMIT.toNanos()) {
            disconnect();
        }
    }

    void stop() {
        stopping = true;
        disconnect();
        thread.interrupt();
        Uninterruptibles.joinUninterruptibly(thread, STOP_LIMIT);
    }

    private void run() {
        try {
            while (!stopping) {
                Thread.sleep(relayOrBackOff().toMillis());
            }
        } catch (InterruptedException e) {
            LOG.debug("Event channel {} is stopping", channel.name());
        } finally {
            Thread.interrupted();
            disconnect();
            tryTo(lease::release);
        }
    }

    /** Returns how long to wait before the next round. */
    private Duration relayOrBackOff() throws InterruptedException {
        try {
            return database.call(lease::take) ? relayBatch() : STANDBY;
        } catch (IOException | RuntimeException | LinkageError e) {
            disconnect();
            if (stopping) {
                return Duration.ZERO;
            }
            giveWay(describe(e));
            // One row at first, so that an event which the broker refuses is not retried along with thousands that it
            // takes.
            rowLimit = 1;
            Duration now = pause;
            pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
            return now;
        }
    }

    private Duration relayBatch() throws IOException, InterruptedException {
        Batch batch = Batch.of(database.call(tx -> OutboxTable.oldest(tx, channel, rowLimit)), rowLimit);
        if (!batch.rows().isEmpty()) {
            send(batch.events(database));
            database.run(tx -> OutboxTable.delete(tx, channel.name(), batch.rows()));
        }
        if (!batch.full() || rowLimit == Batch.MAX_ROWS) {
            pause = STANDBY;
            if (database.call(tx -> lease.report(tx, ""))) {
                LOG.info("Event channel {} delivers again", channel.name());
            }
        }
        rowLimit = Math.min(Batch.MAX_ROWS, rowLimit * GROWTH);
        return batch.full() ? Duration.ZERO : IDLE;
    }

    private void send(List<Event> events) throws IOException, InterruptedException {
        EventBroker.Connection open = connection.get();
        if (open == null) {
            open = broker.connect(channel.settings());
            connection.set(open);
        }
        sendingSinceNanos = System.nanoTime();
        try {
            open.send(events);
        } finally {
            sendingSinceNanos = null;
        }
    }

    /** Another node may be able to reach the broker. */
    private void giveWay(String error) {
        tryTo(tx -> {
            if (lease.report(tx, error)) {
                LOG.warn("Event channel {} cannot deliver, and keeps its events: {}", channel.name(), error);
            }
            lease.release(tx);
        });
    }

    private void tryTo(Database.Task<RuntimeException> task) {
        try {
            database.run(task);
        } catch (GatewayException e) {
            LOG.debug("The lease of event channel {} is left to run out", channel.name(), e);
        }
    }

    private void disconnect() {
        EventBroker.Connection open = connection.getAndSet(null);
        try {
            if (open != null) {
                open.close();
            }
        } catch (RuntimeException e) {
            LOG.debug("The connection of event channel {} did not close cleanly", channel.name(), e);
        }
    }

    private static String describe(Throwable failure) {
        String causes = Throwables.getCausalChain(failure).stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(": "));
        String line =
                Accounts.maskAll(causes.isBlank() ? failure.toString() : causes).replaceAll("\\p{Cntrl}", " ");
        return Ascii.truncate(line, MAX_ERROR_CHARS, "...");
    }
}
