package io.h2h.events;

import io.h2h.api.GatewayException;
import io.h2h.host.event.EventBroker;
import io.h2h.store.Database;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link ChannelRelay} running for each channel whose broker is installed on this node. */
final class Relays implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Relays.class);
    private static final int TICKS_PER_SWEEP = 5;

    private final Database database;
    private final String node;
    private final Function<String, Optional<EventBroker>> brokers;
    private final Map<String, ChannelRelay> running = new HashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "h2h-events"));
    private List<EventChannel> known = List.of();
    private long ticks;

    Relays(Database database, String node, Function<String, Optional<EventBroker>> brokers) {
        this.database = database;
        this.node = node;
        this.brokers = brokers;
    }

    static void createTables(Database database) {
        database.migrate("events", Relays.class, "V1__relays.sql");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A tick catches what it throws.
    void start() {
        timer.scheduleWithFixedDelay(this::tick, 0, 1, TimeUnit.SECONDS);
    }

    /** Returns once none of the broker's code is running. */
    synchronized void stopUsing(EventBroker broker) {
        stopWhere(relay -> relay.broker().equals(broker));
    }

    @Override
    public synchronized void close() {
        timer.shutdown();
        stopWhere(relay -> true);
    }

    private synchronized void tick() {
        if (timer.isShutdown()) {
            return;
        }
        try {
            running.values().forEach(ChannelRelay::endOverdueSend);
            follow(database.call(tx -> {
                running.values().forEach(relay -> relay.renew(tx));
                return EventChannelTable.read(tx);
            }));
        } catch (GatewayException e) {
            LOG.debug("Events wait for the database", e);
        } catch (RuntimeException | Error e) {
            LOG.error("The event channels could not be looked after", e);
        }
    }

    private void follow(List<EventChannel> channels) {
        stopWhere(relay -> !relay.isAlive()
                || !channels.contains(relay.channel())
                || !brokers.apply(relay.channel().type()).equals(Optional.of(relay.broker())));
        // Before the new relays start, so that the instructions which they inherit go first.
        if (ticks++ % TICKS_PER_SWEEP == 0 || !channels.equals(known)) {
            database.run(OutboxTable::sweep);
            known = channels;
        }
        for (EventChannel channel : channels) {
            if (!running.containsKey(channel.name())) {
                brokers.apply(channel.type()).ifPresent(broker -> {
                    ChannelRelay relay = new ChannelRelay(database, node, channel, broker);
                    running.put(channel.name(), relay);
                    relay.start();
                });
            }
        }
    }

    private void stopWhere(Predicate<ChannelRelay> unwanted) {
        for (ChannelRelay relay : running.values().stream().filter(unwanted).toList()) {
            running.remove(relay.channel().name());
            relay.stop();
        }
    }
}
