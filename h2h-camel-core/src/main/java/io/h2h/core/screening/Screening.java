package io.h2h.core.screening;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import io.h2h.core.step.Host;
import io.h2h.core.step.Postponed;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.FileState;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.StepWaits;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.Claim;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The screening phase. Each group is frozen in a commit of its own, so a restart repeats one group at most. */
public final class Screening {
    private final Host host;

    public Screening(Host host) {
        this.host = host;
    }

    /** Lets go of the claim, unless it throws. */
    public void run(Claim claim, StoredFile file) {
        FileScope scope = host.scopeOf(file);
        try (StepExecutor steps =
                new StepExecutor(host, file, scope, scope.profile().stepsOf(Phase.SCREENING), Purpose.LIVE)) {
            StepWaits waiting = null;
            for (GroupStates states : host.database().call(tx -> PaymentTables.states(tx, file.id()))) {
                if (!states.screened()) {
                    Stopping.check(host, steps.pins());
                    // What one group waits for may be in a later one.
                    waiting = screenUnlessWaiting(claim, file, scope, steps, states)
                            .orElse(waiting);
                }
            }
            if (waiting != null) {
                throw new Postponed(Wait.of(Wait.Kind.BLOCKED, waiting.time(), waiting.reason()));
            }
            host.database().run(tx -> {
                WorkQueue.fence(tx, claim);
                FileTable.moveTo(tx, file.id(), FileState.POSTING);
                AuditTrail.add(tx, file.id(), steps.takeEvents(null));
                WorkQueue.addPostings(tx, file.id());
                WorkQueue.finish(tx, claim);
            });
        }
    }

    private Optional<StepWaits> screenUnlessWaiting(
            Claim claim, StoredFile file, FileScope scope, StepExecutor steps, GroupStates states) {
        try {
            screen(claim, file, scope, steps, states);
            return Optional.empty();
        } catch (StepFailure e) {
            // The group's events are published again when it comes again.
            steps.takePublished();
            return Optional.of(StepFailure.find(e, StepWaits.class).orElseThrow(() -> e));
        }
    }

    private void screen(Claim claim, StoredFile file, FileScope scope, StepExecutor steps, GroupStates states) {
        PaymentGroup group = host.database().call(tx -> load(tx, file, states));
        List<@Nullable Problem> stored =
                group.all().stream().map(PaymentEntry::problem).toList();
        steps.callEach(0, steps.size(), steps.newExchange(group));
        steps.pins().requireAllPresent();
        FrozenGroup frozen = FrozenGroup.of(group, scope);
        List<Change> news = frozen.verdicts().stream()
                .filter(verdict -> verdict.state() != states.get(verdict.index())
                        || !Objects.equals(verdict.reason(), stored.get(verdict.index())))
                .toList();
        host.database().run(tx -> {
            new StateMachine(claim).freeze(tx, states.first(), frozen.payments(), news);
            AuditTrail.add(tx, file.id(), steps.takePublished());
        });
    }

    /** The group as intake left it. */
    private static PaymentGroup load(Transaction tx, StoredFile file, GroupStates states) {
        List<PaymentEntry> entries = new ArrayList<>();
        String fileId = file.textId();
        for (StoredPayment stored : PaymentTables.payments(tx, file.id(), states.first())) {
            PaymentEntry entry = new PaymentEntry(fileId, states.first() + entries.size(), stored.submitted());
            entry.amend(stored.payment());
            entries.add(entry);
        }
        for (PaymentTables.JournalRow row : PaymentTables.journal(tx, file.id(), states.first())) {
            for (Change verdict : row.changes()) {
                PaymentEntry entry = entries.get(verdict.index());
                Consumer<Problem> restore = verdict.state() == PaymentState.REJECTED ? entry::reject : entry::hold;
                restore.accept(requireNonNull(verdict.reason()));
            }
        }
        return new PaymentGroup(entries);
    }
}
