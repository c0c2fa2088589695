package io.h2h.websocket;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.Accounts;
import io.h2h.host.http.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds one socket from its partner's stream, on a thread of its own. All that it keeps is its place. */
final class Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final int MESSAGES_AT_ONCE = 250;
    private static final Duration LOOK_AROUND = Duration.ofMillis(500);
    private static final Duration PING_EVERY = Duration.ofSeconds(20);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

    private final Semaphore news = new Semaphore(0);
    private final Feed feed;
    private final Caller caller;
    private final Socket socket;
    private final Duration patience;
    private long pingedAt = System.nanoTime();
    private volatile long readUpTo = Long.MAX_VALUE;
    private volatile @Nullable Ending ending;

    Listener(Feed feed, Caller caller, Socket socket, Duration patience) {
        this.feed = feed;
        this.caller = caller;
        this.socket = socket;
        this.patience = patience;
    }

    String partnerId() {
        return caller.channel().partnerId();
    }

    /** False until its stream is open. */
    boolean isFollowing() {
        return readUpTo != Long.MAX_VALUE;
    }

    void streamEndsAt(long seq) {
        if (seq != readUpTo) {
            news.release();
        }
    }

    void stop() {
        ending = Ending.STOPPING;
        news.release();
    }

    void cut() {
        socket.cut();
    }

    /** Returns once the socket is closed. */
    void serve(@Nullable EventId after) {
        try {
            EventId end = feed.open(partnerId());
            follow(after == null ? end : after);
        } catch (RuntimeException e) {
            LOG.warn("Events for {} cannot be read: {}", partnerId(), Accounts.maskAll(e.toString()));
        } finally {
            Ending why = ending;
            socket.close(why == null ? Ending.UNAVAILABLE : why);
        }
    }

    private void follow(EventId start) {
        EventId place = start;
        while (mayGoOn()) {
            news.drainPermits();
            Optional<Feed.Batch> batch = feed.after(partnerId(), place);
            if (batch.isEmpty()) {
                ending = Ending.UNKNOWN_ID;
                return;
            }
            if (!isFollowing()) {
                send(List.of(Events.hello(start)));
            }
            send(batch.get().messages());
            boolean caughtUp = batch.get().end().equals(place);
            place = batch.get().end();
            readUpTo = place.seq();
            if (caughtUp) {
                awaitNews();
            }
        }
    }

    private void awaitNews() {
        boolean woken = false;
        while (!woken && mayGoOn()) {
            woken = Uninterruptibles.tryAcquireUninterruptibly(news, LOOK_AROUND);
        }
    }

    private void send(List<String> messages) {
        for (List<String> some : Lists.partition(messages, MESSAGES_AT_ONCE)) {
            if (mayGoOn() && !socket.send(some, patience)) {
                ending = Ending.TOO_SLOW;
            }
        }
    }

    private boolean mayGoOn() {
        if (!caller.stillAdmitted()) {
            ending = Ending.NOT_ADMITTED;
        } else if (socket.silence().compareTo(LONGEST_SILENCE) > 0) {
            ending = Ending.TOO_SLOW;
        } else if (System.nanoTime() - pingedAt > PING_EVERY.toNanos()) {
            pingedAt = System.nanoTime();
            socket.ping();
        }
        return ending == null && socket.isOpen();
    }
}
