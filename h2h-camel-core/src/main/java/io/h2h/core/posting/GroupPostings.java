package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.step.Routing;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.ClaimLost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One group's due payments, sent through a sliding window: each commit records outcomes and the next intents. */
final class GroupPostings implements Postings {
    private static final Logger LOG = LoggerFactory.getLogger(GroupPostings.class);
    private static final Duration COMMIT_AT_LEAST_EVERY = Duration.ofMillis(100);
    private static final Duration DATABASE_RETRY = Duration.ofMillis(500);

    private final PostingRun run;
    private final int first;
    private final List<StoredPayment> payments;
    private final int[] due;
    private final int dueAfter;
    private final List<Change> answered = new ArrayList<>();
    private final BitSet cancelled = new BitSet();
    private boolean called;
    private int next;
    private int open;

    /** {@code dueAfter} is the most that later groups of the claim may send. */
    GroupPostings(PostingRun run, int first, List<StoredPayment> payments, int[] due, int dueAfter) {
        this.run = run;
        this.first = first;
        this.payments = payments;
        this.due = due;
        this.dueAfter = dueAfter;
    }

    @Override
    public synchronized void sendThrough(CoreBankingIntegration core) {
        called = true;
        Allotment allotment = run.allotmentOf(core);
        Lanes lanes = run.newLanes(core, allotment.provider());
        while (open > 0 || mayAddIntents(lanes) || lanes.hasCoreFailure()) {
            stopOnFailure(() -> allotment.refresh(
                    due.length - next + open + dueAfter,
                    Math.max(lanes.running(), IntentWindow.lanesFor(open)),
                    routingOf(due[0]).debitAccountId()));
            if (run.mustLetGo() || (allotment.lanes() == 0 && open > 0)) {
                lanes.letGo();
            }
            lanes.follow(allotment);
            commitAndSend(lanes, allotment);
            await(lanes, allotment);
            // At once, not when the last slow request has ended: other claims and nodes must stop too.
            Lanes.CoreFailure failure = lanes.takeCoreFailure();
            if (failure != null) {
                stopOnFailure(() -> run.stop(allotment.trip(failure.cause(), failure.inDoubt())));
            }
        }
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
        return next == due.length && answered.stream().noneMatch(outcome -> outcome.state() == PaymentState.READY);
    }

    private boolean mayAddIntents(Lanes lanes) {
        return next < due.length && !lanes.isHalted() && run.mayGoOn();
    }

    private void commitAndSend(Lanes lanes, Allotment allotment) {
        List<Change> outcomes = lanes.takeOutcomes();
        if (open == 0 || !outcomes.isEmpty()) {
            run.signOfLife();
        }
        open -= outcomes.size();
        int answers = 0;
        for (Change outcome : outcomes) {
            answers += outcome.state().status() == Status.PDNG ? 0 : 1;
        }

        int room = (allotment.isProbing() ? 1 - answers : run.window().size(allotment.lanes())) - open;
        int count = mayAddIntents(lanes) ? Math.max(0, Math.min(room, due.length - next)) : 0;
        List<Change> intents = new ArrayList<>(count);
        List<Lanes.Request> requests = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int index = due[next++];
            intents.add(Change.intent(index, allotment.provider()));
            requests.add(requestFor(index));
        }
        if ((count > 0 || !outcomes.isEmpty()) && commit(outcomes, intents, lanes)) {
            requests.removeIf(request -> cancelled.get(request.index()));
            open += requests.size();
            lanes.send(requests);
        }
        answered.addAll(outcomes);
        if (answers > 0) {
            run.window().answered(answers);
            stopOnFailure(() -> {
                run.coreAnswered();
                allotment.coreAnswered();
            });
        }
    }

    /** True if the intents are durable. Outcomes exist only here, so they are offered until the database takes them. */
    private boolean commit(List<Change> outcomes, List<Change> intents, Lanes lanes) {
        try {
            if (record(outcomes, intents)) {
                return true;
            }
            run.stop(new ClaimLost());
            lanes.letGo();
        } catch (RuntimeException e) {
            run.stop(e);
            lanes.letGo();
            // The commit may have gone through, and then these intents stand with no request behind them.
            List<Change> known = new ArrayList<>(outcomes);
            intents.forEach(intent -> known.add(Change.outcome(
                    intent.index(), new PostingOutcome.NotSent("Its intent was not confirmed."), false)));
            recordPatiently(known);
        }
        return false;
    }

    private void recordPatiently(List<Change> outcomes) {
        for (int attempt = 0; ; attempt++) {
            try {
                record(outcomes, List.of());
                return;
            } catch (GatewayException e) {
                if (attempt == 0) {
                    LOG.warn("{} outcomes wait for the database: {}", outcomes.size(), e.getMessage());
                }
                run.signOfLife();
                Uninterruptibles.sleepUninterruptibly(DATABASE_RETRY);
            }
        }
    }

    private boolean record(List<Change> outcomes, List<Change> intents) {
        return run.host().database().call(tx -> run.stateMachine().record(tx, first, outcomes, intents, cancelled));
    }

    private void await(Lanes lanes, Allotment allotment) {
        try {
            if (open > 0) {
                // Refill while every lane still has a payment in hand and half have another queued.
                lanes.awaitAtMost(
                        mayAddIntents(lanes) ? Math.min(allotment.lanes() * 3 / 2, open * 3 / 5) : 0,
                        COMMIT_AT_LEAST_EVERY);
            } else if (allotment.lanes() == 0 && mayAddIntents(lanes)) {
                Thread.sleep(Allotment.ASK_WHILE_EMPTY.toMillis());
            }
        } catch (InterruptedException e) {
            // Requests are on the wire: their outcomes are still collected, and then the run ends.
            run.stop(new IllegalStateException("Posting was interrupted", e));
        }
    }

    /** Nothing may be thrown while requests are in flight, or their outcomes would be lost. */
    private void stopOnFailure(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            run.stop(e);
        } catch (LinkageError e) {
            run.stop(new IllegalStateException(e));
        }
    }

    private Lanes.Request requestFor(int index) {
        Routing routing = routingOf(index);
        return new Lanes.Request(
                index,
                new Posting(
                        idOf(index),
                        routing.debitAccountId(),
                        routing.creditAccountId(),
                        payments.get(index).payment()),
                routing.ownBank());
    }

    private Routing routingOf(int index) {
        return requireNonNull(payments.get(index).routing());
    }

    private String idOf(int index) {
        return PaymentEntry.id(run.fileId(), first + index);
    }
}
