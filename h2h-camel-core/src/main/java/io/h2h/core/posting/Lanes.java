package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Accounts;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.core.meter.PostingMeter;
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
 * Calls core banking for payments whose intent is committed. A lane is a thread that takes one request after another;
 * a further lane starts only while requests are queued, so a fast core costs few threads and a slow one gets them all.
 */
final class Lanes {
    private static final int DOUBTS_THAT_TRIP = 5;
    private static final String LET_GO = "Posting was stopped.";
    private static final String NO_OUTCOME = "the provider gave no outcome";

    /** What came of a request. That of a single payment is always whole. */
    record Answer(Transfer transfer, BatchOutcome outcome) {
        /** Whether the core has said what it did. */
        boolean isClear() {
            return !(outcome instanceof BatchOutcome.Whole whole)
                    || whole.outcome() instanceof PostingOutcome.Posted
                    || whole.outcome() instanceof PostingOutcome.Rejected;
        }
    }

    /** The sign that the core is down. */
    record CoreFailure(String cause, boolean inDoubt) {}

    private final CoreBankingIntegration core;
    private final AtomicInteger doubtsInARow;
    private final Executor threads;
    private final PostingMeter meter;
    private final Queue<Transfer> queue = new ArrayDeque<>();
    private List<Answer> answers = new ArrayList<>();
    private int limit;
    private long goodUntilNanos;
    private boolean probing;
    private boolean failed;
    private int running;
    private boolean laneStarting;
    private int unanswered;
    private int wakeAt = -1;
    private boolean woken;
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

    synchronized void send(List<Transfer> requests) {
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

    synchronized List<Answer> takeAnswers() {
        List<Answer> taken = answers;
        answers = new ArrayList<>();
        woken = false;
        return taken;
    }

    /** Cuts the wait short, unless the answers are taken first. */
    synchronized void wake() {
        woken = true;
        notifyAll();
    }

    /** Waits until no more than {@code most} requests are unanswered, or the time is up. */
    synchronized void awaitAtMost(int most, Duration time) throws InterruptedException {
        wakeAt = most;
        long deadline = System.nanoTime() + time.toNanos();
        while (unanswered > most && !woken && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        wakeAt = -1;
    }

    private void halt(String cause) {
        if (halt == null) {
            halt = cause;
        }
        for (Transfer request = queue.poll(); request != null; request = queue.poll()) {
            keep(new Answer(request, new BatchOutcome.Whole(new PostingOutcome.NotSent(halt))));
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
        Transfer request = first();
        while (request != null) {
            request = finished(post(request));
        }
    }

    private synchronized @Nullable Transfer first() {
        laneStarting = false;
        return next();
    }

    private @Nullable Transfer next() {
        if (System.nanoTime() - goodUntilNanos > 0 && !queue.isEmpty()) {
            halt(LET_GO);
        }
        Transfer request = running > limit ? null : queue.poll();
        if (request == null) {
            running--;
        }
        startLane();
        return request;
    }

    private Answer post(Transfer transfer) {
        if (transfer.size() == 1 && !PostingMeter.isTimed(transfer.index(0))) {
            return new Answer(transfer, attempt(transfer));
        }
        long start = System.nanoTime();
        BatchOutcome outcome = attempt(transfer);
        if (!(outcome instanceof BatchOutcome.Whole whole && whole.outcome() instanceof PostingOutcome.NotSent)) {
            meter.answeredSince(start);
        }
        return new Answer(transfer, outcome);
    }

    private BatchOutcome attempt(Transfer transfer) {
        try {
            BatchOutcome outcome = transfer.size() == 1
                    ? new BatchOutcome.Whole(core.postPayment(transfer.single()))
                    : requireNonNull(core.postBatch(transfer.batch()), NO_OUTCOME);
            if (outcome instanceof BatchOutcome.Whole whole
                    && requireNonNull(whole.outcome(), NO_OUTCOME) instanceof PostingOutcome.Rejected rejected) {
                requireNonNull(rejected.reason(), "the provider gave no reason");
            }
            return outcome;
        } catch (RuntimeException | Error e) {
            return new BatchOutcome.Whole(new PostingOutcome.InDoubt(Accounts.maskAll(e.toString())));
        }
    }

    private synchronized @Nullable Transfer finished(Answer answer) {
        keep(answer);
        PostingOutcome outcome = answer.outcome() instanceof BatchOutcome.Whole whole ? whole.outcome() : null;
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

    private void keep(Answer answer) {
        answers.add(answer);
        if (--unanswered == wakeAt) {
            notifyAll();
        }
    }
}
