package io.h2h.core.posting;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.report.Status;
import io.h2h.core.single.SingleSubmissions;
import io.h2h.core.step.Host;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.store.Transaction;
import io.h2h.store.event.Outbox;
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
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The posting phase: sends what is due in one part of a file. The part that ends last owes the partner the report. */
public final class PostingPhase {
    private static final Logger LOG = LoggerFactory.getLogger(PostingPhase.class);

    /** What all of this node's posting shares. {@code crowded} is true while no worker is free. */
    record Shared(
            Host host,
            PostingOptions options,
            BooleanSupplier crowded,
            Map<String, AtomicInteger> doubtsInARow,
            Deque<IntentWindow> idleWindows,
            FreedLanes freedLanes) {}

    private final Host host;
    private final Shared shared;

    public PostingPhase(Host host, PostingOptions options, BooleanSupplier crowded) {
        this.host = host;
        this.shared = new Shared(
                host, options, crowded, new ConcurrentHashMap<>(), new ConcurrentLinkedDeque<>(), new FreedLanes());
    }

    /** Lets go of the claim, unless it throws. Returns the file's payments by state, once nothing more can be posted. */
    public Optional<Tally> run(Claim claim, StoredFile file) {
        FileScope scope = host.scopeOf(file);
        Part part = host.database().call(tx -> takeOver(tx, claim, file, scope));
        try (StepExecutor steps =
                new StepExecutor(host, file, scope, scope.profile().stepsOf(Phase.POSTING), Purpose.LIVE)) {
            boolean whole;
            try (PostingRun run =
                    new PostingRun(shared, claim, file, scope.profile().concurrency(), steps)) {
                whole = part.post(run, steps);
            } catch (RuntimeException e) {
                if (part.totals.anyAnswered()) {
                    host.database().run(tx -> part.audit(tx, steps.takeEvents(e)));
                }
                throw e;
            }
            return host.database().call(tx -> {
                WorkQueue.fence(tx, claim);
                part.audit(tx, steps.takeEvents(null));
                if (whole) {
                    return conclude(tx, claim, file, part.deferrals);
                }
                WorkQueue.release(tx, claim, Wait.NONE);
                return Optional.empty();
            });
        } finally {
            shared.freedLanes().announce();
        }
    }

    private Part takeOver(Transaction tx, Claim claim, StoredFile file, FileScope scope) {
        List<GroupStates> groups = PaymentTables.statesOfPart(tx, claim.fileId(), claim.part());
        int doubts = new StateMachine(claim).doubtLeftovers(tx, groups);
        if (doubts > 0) {
            AuditTrail.add(
                    tx,
                    claim.fileId(),
                    List.of(host.event(
                            "PAYMENTS_IN_DOUBT", doubts + " payments were being sent when their sender stopped")));
        }
        return new Part(
                file,
                groups,
                new Deferrals(scope, host.clock(), shared.options().sandbox() || Outbox.hasClearingChannel(tx)));
    }

    private Optional<Tally> conclude(Transaction tx, Claim claim, StoredFile file, Deferrals deferrals) {
        // Parts that end together take turns, so exactly one of them sees that it is the last.
        FileState before = FileTable.lockState(tx, claim.fileId());
        deferrals
                .nextLook()
                .ifPresentOrElse(wait -> WorkQueue.release(tx, claim, wait), () -> WorkQueue.finish(tx, claim));
        if (!WorkQueue.postingRests(tx, claim.fileId())) {
            return Optional.empty();
        }
        Tally tally = PaymentTables.tally(tx, claim.fileId());
        FileState state = tally.status() == Status.PDNG ? FileState.PENDING : FileState.COMPLETED;
        if (state != before) {
            FileTable.moveTo(tx, claim.fileId(), state);
            AuditTrail.add(tx, claim.fileId(), List.of(host.event("FILE_" + state, tally.toString())));
            if (state == FileState.COMPLETED) {
                host.meters().fileCompleted(file.arrival().partnerId(), tally);
            }
        }
        if (before != FileState.POSTING || !SingleSubmissions.isAnsweredDirectly(file, host.clock())) {
            ReportTable.oweOutcome(tx, claim.fileId());
            LOG.info("File {} of {} is {}: {}", file.textId(), claim.partnerId(), state, tally);
        }
        return Optional.of(tally);
    }

    private final class Part {
        private final StoredFile file;
        private final List<GroupStates> groups;
        private final Deferrals deferrals;
        private final PostingAudit.Totals totals = new PostingAudit.Totals();

        Part(StoredFile file, List<GroupStates> groups, Deferrals deferrals) {
            this.file = file;
            this.groups = groups;
            this.deferrals = deferrals;
        }

        /** False if the run let go before all that is due was sent. */
        boolean post(PostingRun run, StepExecutor steps) {
            GroupRelay relay = new GroupRelay(run, group -> callSteps(steps, group));
            boolean allStarted = false;
            try {
                allStarted = startGroups(run, relay);
            } catch (RuntimeException e) {
                run.stop(e);
            }
            return relay.finish() && allStarted;
        }

        void audit(Transaction tx, List<Trace.Event> events) {
            totals.describe().ifPresent(detail -> events.add(host.event("AUDIT_EVENT", detail)));
            AuditTrail.add(tx, file.id(), events);
        }

        private boolean startGroups(PostingRun run, GroupRelay relay) {
            int after = groups.stream().mapToInt(GroupStates::size).sum();
            for (GroupStates states : groups) {
                after -= states.size();
                int[] unsent = states.indexesWhere(PaymentState::isUnsent);
                if (unsent.length > 0 && !(run.mayGoOn() && startGroup(run, relay, states, unsent, after))) {
                    return false;
                }
            }
            return true;
        }

        private boolean startGroup(PostingRun run, GroupRelay relay, GroupStates states, int[] unsent, int after) {
            List<StoredPayment> payments = host.recent().payments(host.database(), file.id(), states.first());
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
            int[] indexes = due.build().toArray();
            return indexes.length == 0
                    || relay.start(new GroupPostings(run, states.first(), payments, indexes, after), after == 0);
        }

        private void callSteps(StepExecutor steps, GroupPostings postings) {
            Exchange exchange = steps.newExchange(postings);
            exchange.setProperty(PostingAudit.PROPERTY, totals);
            steps.callEach(0, steps.size(), exchange);
            List<Trace.Event> published = steps.takePublished();
            if (!published.isEmpty()) {
                host.database().run(tx -> AuditTrail.add(tx, file.id(), published));
            }
            if (!postings.wasCalled()) {
                throw new GatewayException(
                        ErrorCode.SYS_003, "None of the profile's posting steps posts the payments.");
            }
        }
    }
}
