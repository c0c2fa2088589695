package io.h2h.core.posting;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.report.Status;
import io.h2h.core.meter.PostingMeter;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.GroupChanges;
import io.h2h.store.work.ClaimLost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a claim's groups to one provider through a sliding window: each commit records outcomes and the next intents.
 * The thread of the oldest group drives it for all, so the lanes stay full from one group to the next.
 */
final class Conveyor {
    private static final Logger LOG = LoggerFactory.getLogger(Conveyor.class);
    private static final Duration COMMIT_AT_LEAST_EVERY = Duration.ofMillis(100);
    private static final Duration DATABASE_RETRY = Duration.ofMillis(500);

    private final PostingRun run;
    private final CoreBankingIntegration core;
    private final Allotment allotment;
    private final Lanes lanes;
    private final PostingMeter meter;
    private final Lock driver = new ReentrantLock(true);
    private final List<GroupPostings> groups = new CopyOnWriteArrayList<>();
    private int open;

    Conveyor(PostingRun run, CoreBankingIntegration core, Allotment allotment, Lanes lanes, PostingMeter meter) {
        this.run = run;
        this.core = core;
        this.allotment = allotment;
        this.lanes = lanes;
        this.meter = meter;
    }

    boolean leadsTo(CoreBankingIntegration provider) {
        return core == provider;
    }

    /** Groups come in the order of the file. Its caller must {@link #carry} it next. */
    void add(GroupPostings group) {
        groups.add(group);
        lanes.wake();
    }

    /** Returns when none of the group's requests is open, and no more can be sent. */
    void carry(GroupPostings group) {
        driver.lock();
        try {
            while (groups.contains(group) && isUnderWay(group)) {
                turn(group);
            }
        } finally {
            groups.remove(group);
            driver.unlock();
        }
    }

    void carryAll() {
        groups.forEach(this::carry);
    }

    private boolean isUnderWay(GroupPostings group) {
        return group.open() > 0 || (group.waiting() > 0 && maySend()) || lanes.hasCoreFailure();
    }

    private boolean maySend() {
        return !lanes.isHalted() && run.mayGoOn();
    }

    private int waiting() {
        int waiting = 0;
        for (GroupPostings group : groups) {
            waiting += group.waiting();
        }
        return waiting;
    }

    private void turn(GroupPostings own) {
        stopOnFailure(() -> allotment.refresh(
                waiting() + open + groups.get(groups.size() - 1).dueAfter(),
                Math.max(lanes.running(), run.window().lanesFor(open)),
                own.aDebitAccountId()));
        if (run.mustLetGo() || (allotment.lanes() == 0 && open > 0)) {
            lanes.letGo();
        }
        lanes.follow(allotment);
        commitAndSend();
        if (isUnderWay(own)) {
            await();
        }
        // At once, not when the last slow request has ended: other claims and nodes must stop too.
        Lanes.CoreFailure failure = lanes.takeCoreFailure();
        if (failure != null) {
            stopOnFailure(() -> run.stop(allotment.trip(failure.cause(), failure.inDoubt())));
        }
    }

    private void commitAndSend() {
        List<Lanes.Answer> answers = lanes.takeAnswers();
        if (open == 0 || !answers.isEmpty()) {
            run.signOfLife();
        }
        open -= answers.size();
        List<Change> outcomes = new ArrayList<>(answers.size());
        int clear = 0;
        for (Lanes.Answer answer : answers) {
            answer.transfer().group().answer(answer.transfer(), answer.outcome(), outcomes);
            clear += answer.isClear() ? 1 : 0;
        }
        meter.count(outcomes);

        List<Transfer> intended = maySend() ? intend(clear) : List.of();
        if ((!intended.isEmpty() || !answers.isEmpty()) && commit()) {
            send(intended);
        }
        groups.forEach(GroupPostings::committed);
        if (clear > 0) {
            run.window().answered(clear);
            stopOnFailure(() -> {
                // A split is no progress: a claim that let go after one would only start over.
                if (outcomes.stream().anyMatch(outcome -> outcome.state().status() != Status.PDNG)) {
                    run.coreAnswered();
                }
                allotment.coreAnswered();
            });
        }
    }

    /** Fills the window, and calls for another group if the next filling would fall short. */
    private List<Transfer> intend(int justAnswered) {
        int window = allotment.isProbing() ? 1 - justAnswered : run.window().size(allotment.lanes());
        List<Transfer> intended = new ArrayList<>();
        int left = 0;
        for (GroupPostings group : groups) {
            for (int n = Math.min(group.waiting(), window - open - intended.size()); n > 0; n--) {
                intended.add(group.intend(allotment.provider()));
            }
            left += group.waiting();
            if (left < window && !allotment.isProbing()) {
                group.runOut();
            }
        }
        return intended;
    }

    private void send(List<Transfer> intended) {
        List<Transfer> transfers = new ArrayList<>(intended.size());
        for (Transfer each : intended) {
            Transfer transfer = each.group().confirm(each);
            if (transfer.size() > 0) {
                transfers.add(transfer);
            }
        }
        open += transfers.size();
        lanes.send(transfers);
    }

    /** True if the intents are durable. Outcomes exist only here, so they are offered until the database takes them. */
    private boolean commit() {
        List<GroupChanges> changes = groups.stream()
                .map(GroupPostings::uncommitted)
                .filter(each -> !each.isEmpty())
                .toList();
        try {
            if (record(changes)) {
                return true;
            }
            run.stop(new ClaimLost());
            lanes.letGo();
        } catch (RuntimeException e) {
            run.stop(e);
            lanes.letGo();
            // The commit may have gone through, and then these intents stand with no request behind them.
            recordPatiently(
                    changes.stream().map(GroupChanges::withIntentsUnsent).toList());
        }
        return false;
    }

    private void recordPatiently(List<GroupChanges> outcomes) {
        for (int attempt = 0; ; attempt++) {
            try {
                record(outcomes);
                return;
            } catch (GatewayException e) {
                if (attempt == 0) {
                    LOG.warn(
                            "{} outcomes wait for the database: {}",
                            outcomes.stream()
                                    .mapToInt(each -> each.outcomes().size())
                                    .sum(),
                            e.getMessage());
                }
                run.signOfLife();
                Uninterruptibles.sleepUninterruptibly(DATABASE_RETRY);
            }
        }
    }

    private boolean record(List<GroupChanges> changes) {
        return run.host().database().call(tx -> run.stateMachine().record(tx, changes));
    }

    private void await() {
        boolean more = maySend() && (waiting() > 0 || groups.size() > 1);
        try {
            if (open > 0) {
                // Refill while every lane still has a request in hand and half have another queued.
                lanes.awaitAtMost(more ? Math.min(allotment.lanes() * 3 / 2, open * 3 / 5) : 0, COMMIT_AT_LEAST_EVERY);
            } else if (allotment.lanes() == 0 && more) {
                allotment.awaitLanes();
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
}
