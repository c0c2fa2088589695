package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Accounts;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.store.payment.Change;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Calls core banking for payments whose intent is committed. A lane is a thread that takes one payment after another;
 * a further lane starts only while payments are queued, so a fast core costs few threads and a slow one gets them all.
 */
final class Lanes {
    private static final int DOUBTS_THAT_HALT = 5;

    /** A payment to send, by its place in its group. */
    record Request(int index, Posting posting, boolean ownBank) {}

    private final CoreBankingIntegration core;
    private final Semaphore coreSlots;
    private final int maxLanes;
    private final Executor threads;
    private final Queue<Request> queue = new ArrayDeque<>();
    private List<Change> outcomes = new ArrayList<>();
    private int lanes;
    private boolean laneStarting;
    private int unanswered;
    private int wakeAt = -1;
    private int doubtsInARow;
    private @Nullable String halt;
    private @Nullable String coreFailure;

    /** When {@code suspect}, the core failed last time, and the first doubt is enough to halt. */
    Lanes(CoreBankingIntegration core, Semaphore coreSlots, int maxLanes, Executor threads, boolean suspect) {
        this.core = core;
        this.coreSlots = coreSlots;
        this.maxLanes = maxLanes;
        this.threads = threads;
        this.doubtsInARow = suspect ? DOUBTS_THAT_HALT - 1 : 0;
    }

    synchronized void send(List<Request> requests) {
        queue.addAll(requests);
        unanswered += requests.size();
        if (halt != null) {
            halt(halt);
        }
        startLane();
    }

    /** Sends nothing more: what is queued comes back as not sent. */
    synchronized void letGo() {
        halt("Posting was stopped.");
    }

    private void fail(String cause) {
        if (coreFailure == null) {
            coreFailure = cause;
        }
        halt(cause);
    }

    private void halt(String cause) {
        if (halt == null) {
            halt = cause;
        }
        for (Request request = queue.poll(); request != null; request = queue.poll()) {
            answer(request, new PostingOutcome.NotSent(halt));
        }
    }

    /** Why sending halted, if the core is the cause. */
    synchronized @Nullable String coreFailure() {
        return coreFailure;
    }

    synchronized List<Change> takeOutcomes() {
        List<Change> taken = outcomes;
        outcomes = new ArrayList<>();
        return taken;
    }

    /** Waits until no more than {@code most} requests are unanswered, or the time is up. */
    synchronized void awaitAtMost(int most, Duration limit) throws InterruptedException {
        wakeAt = most;
        long deadline = System.nanoTime() + limit.toNanos();
        while (unanswered > most && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        wakeAt = -1;
    }

    private void startLane() {
        if (!laneStarting && lanes < maxLanes && !queue.isEmpty()) {
            threads.execute(this::runLane);
            laneStarting = true;
            lanes++;
        }
    }

    private void runLane() {
        boolean first = true;
        while (true) {
            // The slot comes first, so that a payment waiting for one is still in the queue if sending halts.
            coreSlots.acquireUninterruptibly();
            try {
                Request request = next(first);
                if (request == null) {
                    return;
                }
                finished(request, post(request));
            } finally {
                coreSlots.release();
            }
            first = false;
        }
    }

    private synchronized @Nullable Request next(boolean firstOfLane) {
        if (firstOfLane) {
            laneStarting = false;
        }
        Request request = queue.poll();
        if (request == null) {
            lanes--;
        }
        startLane();
        return request;
    }

    private PostingOutcome post(Request request) {
        try {
            PostingOutcome outcome =
                    requireNonNull(core.postPayment(request.posting()), "the provider gave no outcome");
            if (outcome instanceof PostingOutcome.Rejected rejected) {
                requireNonNull(rejected.reason(), "the provider gave no reason");
            }
            return outcome;
        } catch (RuntimeException | Error e) {
            return new PostingOutcome.InDoubt(Accounts.maskAll(e.toString()));
        }
    }

    private synchronized void finished(Request request, PostingOutcome outcome) {
        answer(request, outcome);
        if (outcome instanceof PostingOutcome.NotSent notSent) {
            fail(String.valueOf(notSent.cause()));
        } else if (!(outcome instanceof PostingOutcome.InDoubt doubt)) {
            doubtsInARow = 0;
        } else if (++doubtsInARow >= DOUBTS_THAT_HALT) {
            fail(String.valueOf(doubt.cause()));
        }
    }

    private void answer(Request request, PostingOutcome outcome) {
        outcomes.add(Change.outcome(request.index(), outcome, request.ownBank()));
        if (--unanswered == wakeAt) {
            notifyAll();
        }
    }
}
