package io.h2h.fileadapter;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hears of new files in all local inboxes, on one thread. It only hastens polls, so nothing depends on it. */
final class DirectoryWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DirectoryWatch.class);
    /** A file that is written in place causes an event for each write. */
    private static final Duration AFTER_WRITE = Duration.ofMillis(100);

    private final Executor threads;
    // Two channels on one directory get the same key.
    private final SetMultimap<WatchKey, Subscription> subscriptions = HashMultimap.create();
    private @Nullable WatchService service;
    private boolean closed;

    DirectoryWatch(Executor threads) {
        this.threads = threads;
    }

    /** Takes effect at the first {@link Subscription#renew}. */
    Subscription subscribe(Path directory, Consumer<Duration> pollWithin) {
        return new Subscription(directory, pollWithin);
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (service != null) {
                service.close();
            }
        } catch (IOException e) {
            LOG.warn("The directory watch did not close cleanly", e);
        }
    }

    private synchronized WatchService service() throws IOException {
        if (closed) {
            throw new ClosedWatchServiceException();
        }
        if (service == null) {
            WatchService started = FileSystems.getDefault().newWatchService();
            service = started;
            threads.execute(() -> listen(started));
        }
        return service;
    }

    private void listen(WatchService events) {
        try {
            while (true) {
                WatchKey key = events.take();
                List<WatchEvent<?>> happened = key.pollEvents();
                key.reset();
                for (Subscription subscription : subscribersOf(key)) {
                    happened.forEach(subscription::hear);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ClosedWatchServiceException e) {
            LOG.debug("The directory watch has ended");
        }
    }

    private synchronized List<Subscription> subscribersOf(WatchKey key) {
        return List.copyOf(subscriptions.get(key));
    }

    /** One channel's interest in one directory. */
    final class Subscription {
        private final Path directory;
        private final Consumer<Duration> pollWithin;
        private volatile @Nullable WatchKey key;
        private @Nullable Object watchedIdentity;
        private boolean cancelled;
        private boolean warned;

        private Subscription(Path directory, Consumer<Duration> pollWithin) {
            this.directory = directory;
            this.pollWithin = pollWithin;
        }

        /** Call before each listing: the directory may have appeared, or been replaced. */
        void renew() {
            try {
                Object identity = Files.readAttributes(directory, BasicFileAttributes.class)
                        .fileKey();
                WatchKey held = key;
                if (held == null || !held.isValid() || !Objects.equals(identity, watchedIdentity)) {
                    // Outside the lock, since a network share can hang.
                    hold(directory.register(service(), ENTRY_CREATE, ENTRY_MODIFY));
                    watchedIdentity = identity;
                }
            } catch (IOException | ClosedWatchServiceException e) {
                // A missing directory is the poll's to report.
                if (!warned && e instanceof IOException && Files.isDirectory(directory)) {
                    warned = true;
                    LOG.warn("{} cannot be watched, so it is only polled: {}", directory, ChannelFailure.reason(e));
                }
            }
        }

        void cancel() {
            synchronized (DirectoryWatch.this) {
                cancelled = true;
                release(key);
            }
        }

        private void hold(WatchKey fresh) {
            synchronized (DirectoryWatch.this) {
                if (!fresh.equals(key)) {
                    release(key);
                }
                key = fresh;
                subscriptions.put(fresh, this);
                if (cancelled) {
                    release(fresh);
                }
            }
        }

        private void release(@Nullable WatchKey held) {
            if (held != null && subscriptions.remove(held, this) && !subscriptions.containsKey(held)) {
                held.cancel();
            }
        }

        private void hear(WatchEvent<?> event) {
            // An overflow has no name, and so causes a poll.
            String name = String.valueOf(event.context());
            if (InboxNames.isIgnored(name)) {
                return;
            }
            if (event.kind().equals(ENTRY_MODIFY)) {
                pollWithin.accept(AFTER_WRITE);
            } else if (Claim.parse(name).isEmpty() && Claim.parseNote(name).isEmpty()) {
                pollWithin.accept(Duration.ZERO);
            }
        }
    }
}
