package io.h2h.core.posting;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the groups of one file share while one claim posts them. */
final class PostingRun {
    private final Host host;
    private final DoubtBudget budget;
    private final Function<CoreBankingIntegration, Semaphore> slots;
    private final StateMachine stateMachine;
    private final String fileId;
    private final int concurrency;
    private final StepExecutor steps;
    private final Claim claim;
    private volatile boolean suspect;
    private boolean answered;
    private boolean progressNoted;
    private volatile @Nullable RuntimeException stopCause;

    PostingRun(
            Host host,
            DoubtBudget budget,
            Function<CoreBankingIntegration, Semaphore> slots,
            Claim claim,
            int concurrency,
            StepExecutor steps) {
        this.host = host;
        this.claim = claim;
        this.budget = budget;
        this.slots = slots;
        this.stateMachine = new StateMachine(claim);
        this.fileId = FileIds.text(claim.fileId());
        this.concurrency = concurrency;
        this.steps = steps;
        Problem lastWait = claim.lastWait();
        this.suspect = lastWait != null && lastWait.code() == ErrorCode.FIN_007;
    }

    Host host() {
        return host;
    }

    DoubtBudget budget() {
        return budget;
    }

    Semaphore slotsOf(CoreBankingIntegration core) {
        return slots.apply(core);
    }

    StateMachine stateMachine() {
        return stateMachine;
    }

    String fileId() {
        return fileId;
    }

    int concurrency() {
        return concurrency;
    }

    boolean coreIsSuspect() {
        return suspect;
    }

    void coreAnswered() {
        suspect = false;
        answered = true;
    }

    /** Once the core has answered, earlier failures no longer lengthen the next wait. */
    void noteProgress(Transaction tx) {
        if (answered && !progressNoted) {
            WorkQueue.progressed(tx, claim);
            progressNoted = true;
        }
    }

    /** Ends the run once the requests in flight are answered. The first cause stands, whatever a step does with it. */
    synchronized void stop(RuntimeException cause) {
        if (stopCause == null) {
            stopCause = cause;
        }
    }

    boolean shouldLetGo() {
        return stopCause != null || steps.pins().anyLeaving() || host.stopping().getAsBoolean();
    }

    void throwIfStopped() {
        RuntimeException cause = stopCause;
        if (cause != null) {
            throw cause;
        }
    }

    void signOfLife() {
        steps.signOfLife();
    }
}
