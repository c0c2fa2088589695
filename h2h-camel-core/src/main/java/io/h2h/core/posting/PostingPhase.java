package io.h2h.core.posting;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.report.Status;
import io.h2h.core.step.Host;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.payment.Tally;
import io.h2h.store.work.Claim;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;

/** The posting phase: sends what is due, group by group, then owes the partner a report. */
public final class PostingPhase {
    private final Host host;
    private final boolean clearingAvailable;
    private final DoubtBudget budget = new DoubtBudget(System::nanoTime);
    private final Map<CoreBankingIntegration, Semaphore> slots = Collections.synchronizedMap(new WeakHashMap<>());

    public PostingPhase(Host host, boolean clearingAvailable) {
        this.host = host;
        this.clearingAvailable = clearingAvailable;
    }

    /** Lets go of the claim, unless it throws. Returns the file's payments by state, if it got to the end. */
    public Optional<Tally> run(Claim claim, StoredFile file) {
        FileScope scope = host.scopeOf(file);
        List<GroupStates> groups = takeOver(claim);
        Deferrals deferrals = new Deferrals(scope, host.clock(), clearingAvailable);
        PostingAudit.Totals totals = new PostingAudit.Totals();
        try (StepExecutor steps =
                new StepExecutor(host, file, scope, scope.profile().stepsOf(Phase.POSTING), Purpose.LIVE)) {
            PostingRun run = new PostingRun(
                    host, budget, this::slotsOf, claim, scope.profile().concurrency(), steps);
            boolean whole = true;
            try {
                for (int i = 0; whole && i < groups.size(); i++) {
                    whole = !run.shouldLetGo() && postGroup(run, steps, file, groups.get(i), deferrals, totals);
                }
            } catch (RuntimeException e) {
                if (totals.describe().isPresent() && !run.coreIsSuspect()) {
                    host.database().run(tx -> audit(tx, claim, steps.takeEvents(e), totals));
                }
                throw e;
            }
            boolean concluded = whole;
            return host.database().call(tx -> {
                WorkQueue.fence(tx, claim);
                audit(tx, claim, steps.takeEvents(null), totals);
                if (concluded) {
                    return Optional.of(conclude(tx, claim, file, deferrals));
                }
                WorkQueue.release(tx, claim, Wait.NONE);
                return Optional.empty();
            });
        }
    }

    private List<GroupStates> takeOver(Claim claim) {
        return host.database().call(tx -> {
            List<GroupStates> groups = PaymentTables.states(tx, claim.fileId());
            int doubts = new StateMachine(claim).doubtLeftovers(tx, groups);
            if (doubts > 0) {
                AuditTrail.add(
                        tx,
                        claim.fileId(),
                        List.of(host.event(
                                "PAYMENTS_IN_DOUBT", doubts + " payments were being sent when their sender stopped")));
            }
            return groups;
        });
    }

    /** False if the run let go before all that is due was sent. */
    private boolean postGroup(
            PostingRun run,
            StepExecutor steps,
            StoredFile file,
            GroupStates states,
            Deferrals deferrals,
            PostingAudit.Totals totals) {
        int[] unsent = states.indexesWhere(PaymentState::isUnsent);
        if (unsent.length == 0) {
            return true;
        }
        List<StoredPayment> payments =
                host.database().call(tx -> PaymentTables.payments(tx, file.id(), states.first()));
        IntStream.Builder due = IntStream.builder();
        List<Change> moves = new ArrayList<>();
        for (int index : unsent) {
            Change deferral = deferrals.defer(index, payments.get(index));
            if (deferral == null) {
                due.add(index);
            } else if (deferral.state() != states.get(index)) {
                moves.add(deferral);
            }
        }
        if (!moves.isEmpty()) {
            host.database().run(tx -> run.stateMachine().move(tx, states.first(), moves));
        }
        GroupPostings postings =
                new GroupPostings(run, states.first(), payments, due.build().toArray());
        if (postings.allSent()) {
            return true;
        }
        Exchange exchange = steps.newExchange(postings);
        exchange.setProperty(PostingAudit.PROPERTY, totals);
        steps.callEach(0, exchange);
        run.throwIfStopped();
        if (!postings.allSent() && !run.shouldLetGo()) {
            throw new GatewayException(ErrorCode.SYS_003, "None of the profile's posting steps posts the payments.");
        }
        return postings.allSent();
    }

    private void audit(Transaction tx, Claim claim, List<Trace.Event> events, PostingAudit.Totals totals) {
        totals.describe().ifPresent(detail -> events.add(host.event("AUDIT_EVENT", detail)));
        AuditTrail.add(tx, claim.fileId(), events);
    }

    private Tally conclude(Transaction tx, Claim claim, StoredFile file, Deferrals deferrals) {
        Tally tally = PaymentTables.tally(tx, file.id());
        FileState state = tally.status() == Status.PDNG ? FileState.PENDING : FileState.COMPLETED;
        if (state != file.state()) {
            FileTable.moveTo(tx, file.id(), state);
            AuditTrail.add(tx, file.id(), List.of(host.event("FILE_" + state, tally.toString())));
        }
        ReportTable.oweOutcome(tx, file.id());
        deferrals
                .nextLook()
                .ifPresentOrElse(wait -> WorkQueue.release(tx, claim, wait), () -> WorkQueue.finish(tx, claim));
        return tally;
    }

    private Semaphore slotsOf(CoreBankingIntegration core) {
        return slots.computeIfAbsent(core, provider -> new Semaphore(Math.max(1, provider.maxConcurrency()), true));
    }
}
