package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Accounts;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.core.meter.PostingMeter;
import io.h2h.store.payment.Change;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Calls core banking for payments whose intent is committed. A lane is a thread that takes one payment after another;
 * a further lane starts only while payments are queued, so a fast core costs few threads and a slow one gets them all.
 */
final class Lanes {
    private static final int DOUBTS_THAT_TRIP = 5;
    private static final String LET_GO = "Posting was stopped.";

    /** A payment to send, by its place in its group. */
    record Request(int index, Posting posting, boolean ownBank) {}

    /** The sign that the core is down. */
    record CoreFailure(String cause, boolean inDoubt) {}

    private final CoreBankingIntegration core;
    private final AtomicInteger doubtsInARow;
    private final Executor threads;
    private final PostingMeter meter;
    private final Queue<Request> queue = new ArrayDeque<>();
    private List<Change> outcomes = new ArrayList<>();
    private int limit;
    private long goodUntilNanos;
    private boolean probing;
    private boolean failed;
    private int running;
    private boolean laneStarting;
    private int unanswered;
    private int wakeAt = -1;
    private @Nullable String halt;
    private @Nullable CoreFailure coreFailure;

    /** The doubts in a row are counted over all of this node's files, or small ones would never trip the breaker. */
    Lanes(CoreBankingIntegration core, AtomicInteger doubtsInARow, Executor threads, PostingMeter meter) {
        this.core = core;
        this.doubtsInARow = doubtsInARow;
        this.threads = threads;
        this.meter = meter;
    }

    synchronized void follow(Allotment allotment) {
        limit = allotment.lanes();
        goodUntilNanos = allotment.goodUntilNanos();
        probing = allotment.isProbing();
        startLane();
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
        halt(LET_GO);
    }

    synchronized boolean isHalted() {
        return halt != null;
    }

    synchronized boolean hasCoreFailure() {
        return coreFailure != null;
    }

    /** The first failure, once. */
    synchronized @Nullable CoreFailure takeCoreFailure() {
        CoreFailure taken = coreFailure;
        coreFailure = null;
        return taken;
    }

    synchronized int running() {
        return running;
    }

    synchronized List<Change> takeOutcomes() {
        List<Change> taken = outcomes;
        outcomes = new ArrayList<>();
        meter.count(taken);
        return taken;
    }

    /** Waits until no more than {@code most} requests are unanswered, or the time is up. */
    synchronized void awaitAtMost(int most, Duration time) throws InterruptedException {
        wakeAt = most;
        long deadline = System.nanoTime() + time.toNanos();
        while (unanswered > most && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        wakeAt = -1;
    }

    private void halt(String cause) {
        if (halt == null) {
            halt = cause;
        }
        for (Request request = queue.poll(); request != null; request = queue.poll()) {
            answer(request, new PostingOutcome.NotSent(halt));
        }
    }

    private void startLane() {
        if (!laneStarting && running < limit && !queue.isEmpty()) {
            threads.execute(this::runLane);
            laneStarting = true;
            running++;
        }
    }

    private void runLane() {
        Request request = first();
        while (request != null) {
            request = finished(request, PostingMeter.isTimed(request.index()) ? postTimed(request) : post(request));
        }
    }

    private synchronized @Nullable Request first() {
        laneStarting = false;
        return next();
    }

    private @Nullable Request next() {
        if (System.nanoTime() - goodUntilNanos > 0 && !queue.isEmpty()) {
            halt(LET_GO);
        }
        Request request = running > limit ? null : queue.poll();
        if (request == null) {
            running--;
        }
        startLane();
        return request;
    }

    private PostingOutcome postTimed(Request request) {
        long start = System.nanoTime();
        PostingOutcome outcome = post(request);
        if (!(outcome instanceof PostingOutcome.NotSent)) {
            meter.answeredSince(start);
        }
        return outcome;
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

    private synchronized @Nullable Request finished(Request request, PostingOutcome outcome) {
        answer(request, outcome);
        if (outcome instanceof PostingOutcome.NotSent notSent) {
            fail(new CoreFailure(String.valueOf(notSent.cause()), false));
        } else if (!(outcome instanceof PostingOutcome.InDoubt doubt)) {
            doubtsInARow.lazySet(0);
        } else if (doubtsInARow.incrementAndGet() >= DOUBTS_THAT_TRIP || probing) {
            fail(new CoreFailure(String.valueOf(doubt.cause()), true));
        }
        return next();
    }

    private void fail(CoreFailure failure) {
        if (!failed) {
            failed = true;
            coreFailure = failure;
        }
        halt(failure.cause());
    }

    private void answer(Request request, PostingOutcome outcome) {
        outcomes.add(Change.outcome(request.index(), outcome, request.ownBank()));
        if (--unanswered == wakeAt) {
            notifyAll();
        }
    }
}
