package io.h2h.core.posting;

import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.core.meter.PostingMeter;
import io.h2h.core.registry.Kind;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the groups of one part of a file share while one claim posts them. */
final class PostingRun implements AutoCloseable {
    /** When every worker is busy, a claim makes way after this long, so that other partners get their turn. */
    private static final Duration TURN = Duration.ofSeconds(1);

    private final PostingPhase.Shared shared;
    private final Claim claim;
    private final int concurrency;
    private final StepExecutor steps;
    private final StateMachine stateMachine;
    private final String fileId;
    private final IntentWindow window;
    private final StoredFile file;
    private final AtomicInteger firstBarred = new AtomicInteger(Integer.MAX_VALUE);
    private final Object boarding = new Object();
    private final long startNanos = System.nanoTime();
    private @Nullable Conveyor conveyor;
    private volatile boolean progressed;
    private volatile @Nullable RuntimeException stopCause;

    PostingRun(PostingPhase.Shared shared, Claim claim, StoredFile file, int concurrency, StepExecutor steps) {
        this.shared = shared;
        this.claim = claim;
        this.file = file;
        this.concurrency = concurrency;
        this.steps = steps;
        this.window = Objects.requireNonNullElseGet(shared.idleWindows().poll(), IntentWindow::new);
        this.stateMachine = new StateMachine(claim);
        this.fileId = file.textId();
    }

    Host host() {
        return shared.host();
    }

    StateMachine stateMachine() {
        return stateMachine;
    }

    String fileId() {
        return fileId;
    }

    IntentWindow window() {
        return window;
    }

    /** Single payments share a file only by chance, so they share no debit. */
    boolean mayBatch() {
        return !file.holdsSinglePayments();
    }

    /** A claim has lanes with one provider at a time, so a group for another waits for those ahead. */
    Conveyor board(GroupPostings group, CoreBankingIntegration core) {
        synchronized (boarding) {
            if (conveyor == null || !conveyor.leadsTo(core)) {
                if (conveyor != null) {
                    conveyor.carryAll();
                }
                conveyor = newConveyor(core);
            }
            conveyor.add(group);
            return conveyor;
        }
    }

    /** A step has failed on this group: it and the later ones get no more intents, while the earlier ones end. */
    void barFrom(int first) {
        firstBarred.accumulateAndGet(first, Math::min);
    }

    boolean isBarred(int first) {
        return first >= firstBarred.get();
    }

    void signOfLife() {
        steps.signOfLife();
    }

    /** Once the core has answered, the file no longer shows why it waited before. */
    void coreAnswered() {
        if (!progressed && claim.lastWait() != null) {
            host().database().run(tx -> WorkQueue.progressed(tx, claim));
        }
        progressed = true;
    }

    /** Ends the run once the requests in flight are answered. The first cause stands, whatever a step does with it. */
    synchronized void stop(RuntimeException cause) {
        if (stopCause == null) {
            stopCause = cause;
        }
    }

    /** Not even what is queued should be sent. */
    boolean mustLetGo() {
        return stopCause != null
                || steps.pins().anyLeaving()
                || host().stopping().getAsBoolean();
    }

    boolean mayGoOn() {
        return !mustLetGo()
                && !(progressed
                        && System.nanoTime() - startNanos > TURN.toNanos()
                        && shared.crowded().getAsBoolean());
    }

    void throwIfStopped() {
        RuntimeException cause = stopCause;
        if (cause != null) {
            throw cause;
        }
    }

    /** The next claim takes the window over, so that it need not find the pace of the core again. */
    @Override
    public void close() {
        shared.idleWindows().push(window);
    }

    private Conveyor newConveyor(CoreBankingIntegration core) {
        String provider = nameOf(core);
        PostingMeter meter = host().meters().ofPostings(provider, claim.partnerId());
        AtomicInteger doubtsInARow = shared.doubtsInARow().computeIfAbsent(provider, unused -> new AtomicInteger());
        return new Conveyor(
                this,
                core,
                new Allotment(shared, claim, provider, core, concurrency),
                new Lanes(core, doubtsInARow, host().threads(), meter),
                meter);
    }

    /** A provider that a step brings along, rather than asks the host for, goes by its class. */
    private String nameOf(CoreBankingIntegration core) {
        return steps.pins().all().stream()
                .filter(offer -> offer.kind() == Kind.BANKING
                        && offer.service(Object.class).equals(core))
                .map(offer -> offer.partner().isEmpty() ? offer.name() : offer.name() + "/" + offer.partner())
                .findFirst()
                .orElse(core.getClass().getName());
    }
}
