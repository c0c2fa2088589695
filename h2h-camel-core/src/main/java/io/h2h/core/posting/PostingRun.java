package io.h2h.core.posting;

import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.core.registry.Kind;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.IdentityHashMap;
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
    private final IdentityHashMap<CoreBankingIntegration, Allotment> allotments = new IdentityHashMap<>();
    private final long startNanos = System.nanoTime();
    private boolean progressed;
    private volatile @Nullable RuntimeException stopCause;

    PostingRun(PostingPhase.Shared shared, Claim claim, int concurrency, StepExecutor steps) {
        this.shared = shared;
        this.claim = claim;
        this.concurrency = concurrency;
        this.steps = steps;
        this.window = Objects.requireNonNullElseGet(shared.idleWindows().poll(), IntentWindow::new);
        this.stateMachine = new StateMachine(claim);
        this.fileId = FileIds.text(claim.fileId());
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

    Allotment allotmentOf(CoreBankingIntegration core) {
        return allotments.computeIfAbsent(
                core, unused -> new Allotment(host(), claim, shared.options(), nameOf(core), core, concurrency));
    }

    Lanes newLanes(CoreBankingIntegration core, String provider) {
        return new Lanes(
                core,
                shared.doubtsInARow().computeIfAbsent(provider, unused -> new AtomicInteger()),
                host().threads(),
                host().meters().ofPostings(provider, claim.partnerId()));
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
