package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.core.step.Stopping;
import io.h2h.host.step.Routing;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.ClaimLost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One group's due payments, sent through a sliding window: each commit records outcomes and the next intents. */
final class GroupPostings implements Postings {
    private static final Logger LOG = LoggerFactory.getLogger(GroupPostings.class);
    private static final Duration COMMIT_AT_LEAST_EVERY = Duration.ofMillis(200);
    private static final Duration DATABASE_RETRY = Duration.ofMillis(500);

    private final PostingRun run;
    private final int first;
    private final List<StoredPayment> payments;
    private final int[] due;
    private final List<Change> answered = new ArrayList<>();
    private int next;
    private int open;

    GroupPostings(PostingRun run, int first, List<StoredPayment> payments, int[] due) {
        this.run = run;
        this.first = first;
        this.payments = payments;
        this.due = due;
    }

    @Override
    public synchronized void sendThrough(CoreBankingIntegration core) {
        int concurrency = Math.max(1, Math.min(run.concurrency(), core.maxConcurrency()));
        Lanes lanes = new Lanes(core, run.slotsOf(core), concurrency, run.host().threads(), run.coreIsSuspect());
        try (DoubtBudget.Share budget = run.budget().open(concurrency)) {
            while (open > 0 || mayAddIntents(lanes)) {
                if (run.shouldLetGo()) {
                    lanes.letGo();
                }
                run.signOfLife();
                commitAndSend(lanes, budget);
                await(lanes, budget, concurrency);
            }
        }
        String cause = lanes.coreFailure();
        if (cause != null) {
            run.stop(new GatewayException(ErrorCode.FIN_007, cause));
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

    synchronized boolean allSent() {
        return next == due.length && answered.stream().noneMatch(outcome -> outcome.state() == PaymentState.READY);
    }

    private boolean mayAddIntents(Lanes lanes) {
        return next < due.length && lanes.coreFailure() == null && !run.shouldLetGo();
    }

    private void commitAndSend(Lanes lanes, DoubtBudget.Share budget) {
        List<Change> outcomes = lanes.takeOutcomes();
        open -= outcomes.size();
        int answers = (int) outcomes.stream()
                .filter(outcome -> outcome.state().status() != Status.PDNG)
                .count();
        if (answers > 0) {
            run.coreAnswered();
        }
        // After a failure, one payment at a time finds out whether the core is back.
        int wanted = !mayAddIntents(lanes) ? 0 : run.coreIsSuspect() ? 1 - Math.min(1, open) : due.length - next;
        int granted = budget.reserve(open, wanted);
        if (outcomes.isEmpty() && granted == 0) {
            return;
        }
        List<Change> intents = new ArrayList<>(granted);
        List<Lanes.Request> requests = new ArrayList<>(granted);
        for (int i = 0; i < granted; i++) {
            int index = due[next++];
            intents.add(Change.intent(index));
            requests.add(requestFor(index));
        }
        if (commit(outcomes, intents, lanes)) {
            open += granted;
            lanes.send(requests);
        }
        answered.addAll(outcomes);
        budget.committed(open, answers);
    }

    /** True if the intents are durable. Outcomes exist only here, so they are offered until the database takes them. */
    private boolean commit(List<Change> outcomes, List<Change> intents, Lanes lanes) {
        try {
            if (record(outcomes, intents)) {
                return true;
            }
            run.stop(new ClaimLost());
        } catch (RuntimeException e) {
            run.stop(e);
            lanes.letGo();
            // The commit may have gone through, and then these intents stand with no request behind them.
            List<Change> known = new ArrayList<>(outcomes);
            intents.forEach(intent -> known.add(Change.outcome(
                    intent.index(), new PostingOutcome.NotSent("Its intent was not confirmed."), false)));
            recordPatiently(known);
        }
        lanes.letGo();
        return false;
    }

    private void recordPatiently(List<Change> outcomes) {
        while (true) {
            try {
                record(outcomes, List.of());
                return;
            } catch (GatewayException e) {
                LOG.warn("{} outcomes wait for the database: {}", outcomes.size(), e.getMessage());
                Stopping.check(run.host());
                Uninterruptibles.sleepUninterruptibly(DATABASE_RETRY);
            }
        }
    }

    private boolean record(List<Change> outcomes, List<Change> intents) {
        return run.host().database().call(tx -> {
            boolean held = run.stateMachine().record(tx, first, outcomes, intents);
            run.noteProgress(tx);
            return held;
        });
    }

    private void await(Lanes lanes, DoubtBudget.Share budget, int concurrency) {
        try {
            if (open > 0) {
                // Refill while every lane still has a payment in hand and half have another queued.
                lanes.awaitAtMost(
                        mayAddIntents(lanes) ? Math.min(concurrency * 3 / 2, open / 2) : 0, COMMIT_AT_LEAST_EVERY);
            } else if (mayAddIntents(lanes)) {
                budget.awaitRoom();
            }
        } catch (InterruptedException e) {
            // Requests are on the wire: their outcomes are still collected, and then the run ends.
            run.stop(new IllegalStateException("Posting was interrupted", e));
        }
    }

    private Lanes.Request requestFor(int index) {
        StoredPayment stored = payments.get(index);
        Routing routing = requireNonNull(stored.routing());
        return new Lanes.Request(
                index,
                new Posting(idOf(index), routing.debitAccountId(), routing.creditAccountId(), stored.payment()),
                routing.ownBank());
    }

    private String idOf(int index) {
        return PaymentEntry.id(run.fileId(), first + index);
    }
}
