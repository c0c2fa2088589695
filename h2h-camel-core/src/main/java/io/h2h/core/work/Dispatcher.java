package io.h2h.core.work;

import io.h2h.core.step.Host;
import io.h2h.store.Transaction;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims one kind of work while it has a free worker. It is woken by this node's news, and looks for others' itself. */
final class Dispatcher implements Runnable {
    private static final int WORKERS = 8;
    private static final int MOST_PER_PARTNER = 3;

    private static final int OUT_OF_TURN = 4;
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);

    private final Host host;
    private final WorkKind kind;

    private final Consumer<Claim> worker;
    private final Set<Claim> active = ConcurrentHashMap.newKeySet();
    private final Semaphore freeWorkers = new Semaphore(WORKERS);
    private final Semaphore freeOutOfTurn = new Semaphore(OUT_OF_TURN);
    private final Set<Claim> outOfTurn = ConcurrentHashMap.newKeySet();
    private final Semaphore news = new Semaphore(0);
    private final CountDownLatch ended = new CountDownLatch(1);
    private boolean databaseDown;

    Dispatcher(Host host, WorkKind kind, Consumer<Claim> worker) {
        this.host = host;
        this.kind = kind;
        this.worker = worker;
    }

    void wake() {
        news.release();
    }

    boolean isOutOfTurn(Claim claim) {
        return outOfTurn.contains(claim);
    }

    boolean isCrowded() {
        return active.size() >= WORKERS;
    }

    List<Claim> active() {
        return Stream.concat(active.stream(), outOfTurn.stream()).toList();
    }

    /** Does one file's work on the caller's thread. False if there is no room for that, or the work is not free. */
    boolean runOutOfTurn(long fileId) {
        if (host.stopping().getAsBoolean() || !freeOutOfTurn.tryAcquire()) {
            return false;
        }
        try {
            Optional<Claim> claim = host.database().apart(tx -> WorkQueue.claim(tx, kind, host.node(), fileId));
            claim.ifPresent(this::runOutOfTurn);
            return claim.isPresent();
        } finally {
            freeOutOfTurn.release();
        }
    }

    @Override
    public void run() {
        try {
            while (!host.stopping().getAsBoolean()) {
                freeWorkers.acquire();
                news.drainPermits();
                Optional<Claim> claim = host.stopping().getAsBoolean() ? Optional.empty() : claim();
                if (claim.isPresent()) {
                    start(claim.get());
                } else {
                    freeWorkers.release();
                    awaitNews();
                }
            }
            freeWorkers.acquire(WORKERS);
            freeOutOfTurn.acquire(OUT_OF_TURN);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            ended.countDown();
        }
    }

    /** Once the host is stopping: true when every worker has let go in time. */
    boolean awaitEnd(Duration limit) throws InterruptedException {
        wake();
        return ended.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    private boolean awaitNews() throws InterruptedException {
        return news.tryAcquire(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    private Optional<Claim> claim() throws InterruptedException {
        try {
            if (databaseDown) {
                // Every lease has lapsed meanwhile. The nodes that are alive get time to renew theirs.
                host.database().run(tx -> tx.list("SELECT", row -> true));
                Thread.sleep(WorkQueue.LEASE.dividedBy(3).toMillis());
            }
            Optional<Claim> claim = host.database().apart(this::claimFairly);
            databaseDown = false;
            return claim;
        } catch (RuntimeException e) {
            if (!databaseDown) {
                LOG.error("No work can be claimed: {}", e.getMessage());
            }
            databaseDown = true;
            return Optional.empty();
        }
    }

    /** A partner that has no worker here goes first, and none gets them all, however much it has sent. */
    private Optional<Claim> claimFairly(Transaction tx) {
        List<Claim> busy = active();
        Map<String, Long> served =
                active.stream().collect(Collectors.groupingBy(Claim::partnerId, Collectors.counting()));
        List<String> full = served.entrySet().stream()
                .filter(partner -> partner.getValue() >= MOST_PER_PARTNER)
                .map(Map.Entry::getKey)
                .toList();
        return WorkQueue.claim(tx, kind, host.node(), busy, served.keySet())
                .or(() -> full.size() == served.size()
                        ? Optional.empty()
                        : WorkQueue.claim(tx, kind, host.node(), busy, full));
    }

    private void runOutOfTurn(Claim claim) {
        outOfTurn.add(claim);
        try {
            worker.accept(claim);
        } finally {
            outOfTurn.remove(claim);
        }
    }

    private void start(Claim claim) {
        active.add(claim);
        host.threads().execute(() -> {
            try {
                worker.accept(claim);
            } finally {
                active.remove(claim);
                freeWorkers.release();
                wake();
            }
        });
    }
}
