package io.h2h.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import io.h2h.api.Accounts;
import io.h2h.host.event.EventBroker;
import io.h2h.host.event.Inbox;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.event.Outbox;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the clearing channel's notices on this node. A batch is acknowledged only once all of it is recorded or audited. */
final class NoticeReader {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeReader.class);
    private static final String SOURCE = "the clearing channel";
    private static final int SHOWN_BYTES = 300;

    private final Books books;
    private final Function<String, Optional<EventBroker>> brokers;
    /** Fair, so that a broker's bundle that is leaving gets its turn between two polls. */
    private final ReentrantLock using = new ReentrantLock(true);

    private volatile String status = "Starting.";
    private boolean failing;
    private @Nullable Open open;

    private record Open(EventChannel channel, EventBroker broker, Inbox inbox) {}

    NoticeReader(Books books, Function<String, Optional<EventBroker>> brokers) {
        this.books = books;
        this.brokers = brokers;
    }

    String status() {
        return status;
    }

    /** Follows the configuration, and reads for about this long. False if there is nothing to read from, or it failed. */
    boolean readFor(Duration time) throws InterruptedException {
        long until = System.nanoTime() + time.toNanos();
        try {
            boolean reading = follow();
            while (reading && System.nanoTime() - until < 0) {
                reading = readBatch();
            }
            return reading;
        } catch (IOException | RuntimeException | LinkageError e) {
            close();
            status = "Cannot read: "
                    + Accounts.maskAll(Throwables.getRootCause(e).toString());
            if (!failing && !Thread.currentThread().isInterrupted()) {
                LOG.warn("Clearing's notices wait. {}", status);
            }
            failing = true;
            return false;
        }
    }

    /** Returns once no broker's code is running. The next reading connects anew. */
    void close() {
        using.lock();
        try {
            Open closing = open;
            open = null;
            if (closing != null) {
                closing.inbox().close();
            }
        } catch (RuntimeException e) {
            LOG.debug("The inbox did not close cleanly", e);
        } finally {
            using.unlock();
        }
    }

    private boolean follow() throws IOException {
        EventChannel channel = books.database().apart(EventChannelTable::read).stream()
                .filter(each -> each.name().equals(Outbox.CLEARING))
                .findFirst()
                .orElse(null);
        using.lock();
        try {
            EventBroker broker =
                    channel == null ? null : brokers.apply(channel.type()).orElse(null);
            if (open != null
                    && !(open.channel().equals(channel) && open.broker().equals(broker))) {
                close();
            }
            if (channel == null || broker == null || !broker.hasNotices(channel.settings())) {
                status = channel != null && broker == null
                        ? "The type " + channel.type() + " is not installed on this node."
                        : "No clearing channel has a topic or queue of notices.";
                return false;
            }
            if (open == null) {
                open = new Open(channel, broker, broker.openNotices(channel.settings()));
            }
            return true;
        } finally {
            using.unlock();
        }
    }

    private boolean readBatch() throws IOException, InterruptedException {
        using.lockInterruptibly();
        try {
            if (open == null) {
                return false;
            }
            List<Inbox.Message> messages = open.inbox().poll();
            if (!messages.isEmpty()) {
                record(messages);
                open.inbox().acknowledge();
            }
            if (failing) {
                LOG.info("Clearing's notices are read again");
            }
            failing = false;
            status = "Reading from " + open.channel().type() + ".";
            return true;
        } finally {
            using.unlock();
        }
    }

    private void record(List<Inbox.Message> messages) {
        List<Notice> notices = new ArrayList<>(messages.size());
        List<String> unreadable = new ArrayList<>();
        for (Inbox.Message message : messages) {
            try {
                notices.add(NoticeJson.read(message.body()));
            } catch (IllegalArgumentException e) {
                String start = new String(message.body(), 0, Math.min(SHOWN_BYTES, message.body().length), UTF_8);
                unreadable.add(
                        (message.origin() + ": " + e.getMessage() + " It begins: " + start).replaceAll("\\p{Cc}", " "));
            }
        }
        Recording recording = new Recording(books, SOURCE, null);
        recording.refuse(unreadable);
        recording.record(notices);
        recording.finish(0);
    }
}
