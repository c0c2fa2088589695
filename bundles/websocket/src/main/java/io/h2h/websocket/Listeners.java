package io.h2h.websocket;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.host.http.Caller;
import io.h2h.store.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's open sockets. One query looks for news for all of them. */
final class Listeners implements AutoCloseable {
    static final int MAX_PER_PARTNER = 8;

    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);
    private static final int MAX_IN_ALL = 256;
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);
    private static final Duration TIDY_EVERY = Duration.ofMinutes(10);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

    private final Set<Listener> open = ConcurrentHashMap.newKeySet();
    private final ThreadFactory named = new ThreadFactoryBuilder()
            .setNameFormat("h2h-push-%d")
            .setDaemon(true)
            .build();
    private final ExecutorService threads = Executors.newCachedThreadPool(named);
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2, named);
    private final Streams streams;
    private final Feed feed;
    private final Duration patience;
    private final List<Future<?>> chores;

    /** A reader that takes longer than {@code patience} over a few messages is dropped. */
    Listeners(Database database, Duration patience) {
        this.streams = new Streams(database);
        this.feed = new Feed(database, streams);
        this.patience = patience;
        this.chores =
                List.of(repeat(LOOK_EVERY, this::lookForNews), repeat(TIDY_EVERY, () -> streams.tidy(partners())));
    }

    /** Does not block. */
    synchronized void add(Caller caller, Socket socket, @Nullable EventId after) {
        Listener listener = new Listener(feed, caller, socket, patience);
        if (threads.isShutdown()) {
            socket.startToClose(Ending.STOPPING);
        } else if (open.size() >= MAX_IN_ALL || count(listener.partnerId()) >= MAX_PER_PARTNER) {
            socket.startToClose(Ending.TOO_MANY);
        } else {
            open.add(listener);
            threads.execute(() -> {
                try {
                    listener.serve(after);
                } finally {
                    open.remove(listener);
                }
            });
        }
    }

    long count(String partnerId) {
        return open.stream()
                .filter(listener -> listener.partnerId().equals(partnerId))
                .count();
    }

    void lookForNews() {
        List<String> partners = partners();
        if (!partners.isEmpty()) {
            Map<String, Long> ends = streams.advance(partners);
            open.forEach(listener -> listener.streamEndsAt(ends.getOrDefault(listener.partnerId(), 0L)));
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            threads.shutdown();
        }
        chores.forEach(chore -> chore.cancel(false));
        timer.shutdown();
        open.forEach(Listener::stop);
        if (!hasEnded(threads)) {
            open.forEach(Listener::cut);
        }
        if (!hasEnded(threads) || !hasEnded(timer)) {
            LOG.warn("A query for status events outlasts its bundle");
        }
    }

    private static boolean hasEnded(ExecutorService pool) {
        return Uninterruptibles.awaitTerminationUninterruptibly(pool, STOP_LIMIT);
    }

    private List<String> partners() {
        return open.stream()
                .filter(Listener::isFollowing)
                .map(Listener::partnerId)
                .distinct()
                .toList();
    }

    /** An outage is logged once. Sockets stay open through it, and miss nothing. */
    private Future<?> repeat(Duration pause, Runnable chore) {
        AtomicBoolean failing = new AtomicBoolean();
        Runnable guarded = () -> {
            try {
                chore.run();
                failing.set(false);
            } catch (RuntimeException e) {
                if (!failing.getAndSet(true)) {
                    LOG.warn("Status events are delayed: {}", e.toString());
                }
            }
        };
        return timer.scheduleWithFixedDelay(guarded, pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }
}
