package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.step.Routing;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.GroupChanges;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** One group's due payments, and how far each has got. While they are being sent, the {@link Conveyor} changes this. */
final class GroupPostings implements Postings {
    private final PostingRun run;
    private final int first;
    private final List<StoredPayment> payments;
    private final int[] due;
    private final int dueAfter;
    private final Deque<Transfer> unsent = new ArrayDeque<>();
    private final List<Change> answered = new ArrayList<>();
    private final CountDownLatch runningOut = new CountDownLatch(1);
    private GroupChanges uncommitted;
    private boolean called;
    private boolean anyNotSent;
    private int open;

    /** {@code dueAfter} is the most that later groups of the claim may send. */
    GroupPostings(PostingRun run, int first, List<StoredPayment> payments, int[] due, int dueAfter) {
        this.run = run;
        this.first = first;
        this.payments = payments;
        this.due = due;
        this.dueAfter = dueAfter;
        this.uncommitted = new GroupChanges(first);
    }

    @Override
    public void sendThrough(CoreBankingIntegration core) {
        sendThrough(core, BatchBooking.NEVER);
    }

    @Override
    public synchronized void sendThrough(CoreBankingIntegration core, BatchBooking booking) {
        if (called) {
            return;
        }
        int most = booking.maxCredits() > 1 && run.mayBatch()
                ? Math.max(1, Math.min(booking.maxCredits(), core.maxBatchCredits()))
                : 1;
        for (int[] indexes : Batches.of(payments, due, new BatchBooking(booking.byDefault(), most))) {
            unsent.add(new Transfer(this, indexes, false));
        }
        called = true;
        run.board(this, core).carry(this);
    }

    @Override
    public synchronized List<PaymentResult> results() {
        List<PaymentResult> results = new ArrayList<>(answered.size());
        for (Change outcome : answered) {
            results.add(outcome.resultFor(
                    idOf(outcome.index()), payments.get(outcome.index()).payment()));
        }
        return results;
    }

    synchronized boolean wasCalled() {
        return called;
    }

    synchronized boolean allSent() {
        return called && unsent.isEmpty() && !anyNotSent;
    }

    int first() {
        return first;
    }

    int dueAfter() {
        return dueAfter;
    }

    /** Requests that may still get their intents. */
    int waiting() {
        return run.isBarred(first) ? 0 : unsent.size();
    }

    /** Requests that have their intents, and no outcome yet. */
    int open() {
        return open;
    }

    /** Takes the next request, and adds its intents to the next commit. */
    Transfer intend(String provider) {
        Transfer transfer = unsent.remove();
        String note = Change.intentNote(provider, transfer.batchId());
        for (int n = 0; n < transfer.size(); n++) {
            uncommitted.moves().add(Change.intent(transfer.index(n), note));
        }
        return transfer;
    }

    /** The request for intents that are durable. It is empty if all its payments had been cancelled. */
    Transfer confirm(Transfer intended) {
        Transfer transfer = intended.without(uncommitted.cancelled());
        open += transfer.size() == 0 ? 0 : 1;
        return transfer;
    }

    /**
     * Adds a request's outcomes to the next commit, and to {@code reported} if they stand. The payments of a batch that
     * must be split are ready again, so each half needs intents of its own, and a crash leaves only true doubts.
     */
    void answer(Transfer transfer, BatchOutcome outcome, List<Change> reported) {
        open--;
        if (outcome instanceof BatchOutcome.Split split) {
            String cause = "Its batch is split: " + split.cause();
            for (int n = 0; n < transfer.size(); n++) {
                uncommitted.outcomes().add(new Change(transfer.index(n), PaymentState.READY, null, cause));
            }
            unsent.addFirst(transfer.secondHalf());
            unsent.addFirst(transfer.firstHalf());
            return;
        }
        for (int n = 0; n < transfer.size(); n++) {
            int index = transfer.index(n);
            Change change = Change.outcome(
                    index,
                    ((BatchOutcome.Whole) outcome).outcome(),
                    routingOf(index).ownBank());
            anyNotSent |= change.state() == PaymentState.READY;
            uncommitted.outcomes().add(change);
            answered.add(change);
            reported.add(change);
        }
    }

    GroupChanges uncommitted() {
        return uncommitted;
    }

    /** Whether or not its intents stand. */
    void committed() {
        uncommitted = new GroupChanges(first);
    }

    /** Says that the next group's payments will soon be needed. */
    void runOut() {
        runningOut.countDown();
    }

    void awaitRunningOut() {
        Uninterruptibles.awaitUninterruptibly(runningOut);
    }

    String aDebitAccountId() {
        return routingOf(due[0]).debitAccountId();
    }

    Posting postingOf(int index) {
        Routing routing = routingOf(index);
        return new Posting(
                idOf(index),
                routing.debitAccountId(),
                routing.creditAccountId(),
                payments.get(index).payment());
    }

    String idOf(int index) {
        return PaymentEntry.id(run.fileId(), first + index);
    }

    private Routing routingOf(int index) {
        return requireNonNull(payments.get(index).routing());
    }
}
