package io.h2h.review;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.h2h.api.Payment;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Proposal;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Doubt;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Settlement;
import io.h2h.store.payment.StoredPayment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decisions that take two operators. The first one's evidence is dated by the proposal. */
final class Proposals {
    private static final int MAX_REASON_CHARS = 2000;

    private final Desk desk;

    Proposals(Desk desk) {
        this.desk = desk;
    }

    Proposal propose(
            Decision decision,
            List<String> words,
            String coreReference,
            String reason,
            String actor,
            Consumer<Finding> findings) {
        requireReason(reason);
        Map<String, String> references = new HashMap<>();
        List<String> ids = new ArrayList<>();
        for (String word : words) {
            String[] parts = word.split("=", 2);
            ids.add(parts[0]);
            if (parts.length == 2) {
                references.put(parts[0].toUpperCase(Locale.ROOT), parts[1]);
            }
        }
        if (decision != Decision.POSTED && !(references.isEmpty() && coreReference.isEmpty())) {
            throw new IllegalArgumentException("Only a posted payment has a core reference.");
        }
        if (LetterProposals.covers(decision)) {
            return desk.database().call(tx -> {
                Proposal empty = ProposalTables.insert(tx, decision, reason, actor);
                new LetterProposals(desk).add(tx, empty, ids, findings);
                return announce(tx, empty.id());
            });
        }
        Selection selection = new Selection(desk, stateFor(decision), ids);
        return desk.database().call(tx -> {
            Proposal empty = ProposalTables.insert(tx, decision, reason, actor);
            selection.forEach((group, positions) -> {
                Candidates candidates = new Candidates(tx, empty, group);
                for (int position : positions) {
                    PaymentId id = new PaymentId(group.fileId(), position);
                    String ofFile = references.getOrDefault(FileIds.text(id.fileId()), coreReference);
                    findings.accept(candidates.add(id, references.getOrDefault(id.toString(), ofFile)));
                }
            });
            return announce(tx, empty.id());
        });
    }

    static void requireReason(String reason) {
        if (reason.isBlank() || reason.length() > MAX_REASON_CHARS) {
            throw new IllegalArgumentException(
                    "Say what the decision rests on, in at most " + MAX_REASON_CHARS + " characters.");
        }
    }

    /** Audits a proposal that has all its payments. */
    Proposal announce(Transaction tx, long id) {
        Proposal proposal = ProposalTables.get(tx, id);
        if (proposal.payments() == 0) {
            throw new IllegalArgumentException(
                    "There is no " + subjectOf(proposal) + " that this could apply to; nothing is proposed.");
        }
        desk.audit(tx, AuditTrail.NO_FILE, proposal.proposedBy(), "PROPOSAL_MADE", describe(proposal));
        return proposal;
    }

    /** The proposal stays locked, and open, until every group is done, so an approval that breaks off can be repeated. */
    void approve(long id, String actor, Consumer<Finding> findings) {
        desk.database().run(tx -> {
            Proposal proposal = lockOpen(tx, id);
            if (FourEyes.samePerson(proposal.proposedBy(), actor)) {
                throw new IllegalArgumentException("Proposal " + id + " is your own; another user must approve it.");
            }
            ProposalTables.forEachGroup(
                    tx,
                    id,
                    (group, items) -> desk.database()
                            .call(own -> apply(own, proposal, actor, group, items))
                            .forEach(findings));
            for (CaseId letter : LetterProposals.of(tx, id)) {
                findings.accept(
                        desk.database().call(own -> new LetterProposals(desk).carryOut(own, proposal, letter, actor)));
            }
            close(tx, proposal, "APPROVED", actor);
        });
    }

    void decline(long id, String actor) {
        desk.database().run(tx -> close(tx, lockOpen(tx, id), "DECLINED", actor));
    }

    List<Finding> apply(Transaction tx, Proposal proposal, String actor, Group group, List<ProposalTables.Item> items) {
        String ground = "proposal " + proposal.id() + " of " + proposal.proposedBy();
        String note = "On " + ground + ", approved by " + actor + ".";
        Map<Integer, Duration> longest = new HashMap<>();
        if (proposal.decision() == Decision.NOT_POSTED) {
            OpenPayments.doubts(tx, group)
                    .forEach((position, doubt) -> longest.put(position, desk.longestProcessing(group, doubt)));
        }
        // Read when the group is locked.
        Supplier<Map<Integer, WaitingPayments.Hold>> holds = Suppliers.memoize(() -> WaitingPayments.holds(tx, group));
        return desk.settle(
                tx,
                group,
                actor,
                ground,
                settlement -> items.stream()
                        .map(item -> {
                            PaymentId id = item.id();
                            int position = id.position();
                            if (isAboutHolds(proposal)
                                    && heldAgain(item, holds.get().get(position))) {
                                return Desk.unchanged(id, "It has been held again since, and this is another hold.");
                            }
                            return switch (proposal.decision()) {
                                case POSTED ->
                                    Desk.finding(
                                            id,
                                            settlement.posted(position, item.coreReference()),
                                            Result.POSTED,
                                            item.coreReference());
                                case RETRY, DISCARD -> Desk.unchanged(id, "It is no dead letter.");
                                case RELEASE ->
                                    Desk.finding(id, settlement.release(position, note), Result.RELEASED, "");
                                case REJECT ->
                                    Desk.finding(id, settlement.rejectHeld(position, note), Result.REJECTED, "");
                                case NOT_POSTED -> {
                                    Duration time = longest.get(position);
                                    yield time == null
                                            ? Desk.unchanged(id, "It is no longer in doubt.")
                                            : Desk.finding(
                                                    id,
                                                    settlement.notPosted(
                                                            position,
                                                            item.intent(),
                                                            Doubt.Absence.asOf(proposal.proposedAt()),
                                                            time,
                                                            note),
                                                    Result.NOT_POSTED,
                                                    "");
                                }
                            };
                        })
                        .toList());
    }

    private static boolean isAboutHolds(Proposal proposal) {
        return ReviewQueue.Kind.HELD.decisions().contains(proposal.decision());
    }

    /** A stored 0 does not say which hold was meant. */
    private static boolean heldAgain(ProposalTables.Item item, WaitingPayments.@Nullable Hold latest) {
        return item.intent() != 0 && latest != null && latest.number() != item.intent();
    }

    private static String subjectOf(Proposal proposal) {
        return LetterProposals.covers(proposal.decision()) ? "dead letter" : "payment";
    }

    private static Proposal lockOpen(Transaction tx, long id) {
        Proposal proposal = ProposalTables.lock(tx, id);
        if (!proposal.state().equals("OPEN")) {
            throw new IllegalArgumentException("Proposal " + id + " was "
                    + proposal.state().toLowerCase(Locale.ROOT) + " by " + proposal.decidedBy() + ".");
        }
        return proposal;
    }

    void close(Transaction tx, Proposal proposal, String state, String actor) {
        ProposalTables.close(tx, proposal.id(), state, actor);
        desk.audit(tx, AuditTrail.NO_FILE, actor, "PROPOSAL_" + state, describe(proposal));
    }

    private static String describe(Proposal proposal) {
        return "proposal " + proposal.id() + " of " + proposal.proposedBy() + ", " + proposal.decision() + " for "
                + proposal.payments() + " " + subjectOf(proposal) + "s " + proposal.totals() + ": " + proposal.reason();
    }

    private static PaymentState stateFor(Decision decision) {
        return decision == Decision.POSTED || decision == Decision.NOT_POSTED
                ? PaymentState.IN_DOUBT
                : PaymentState.HELD;
    }

    /** One group's payments on their way into a proposal. The store judges each again at the approval. */
    private final class Candidates {
        private final Transaction tx;
        private final Proposal proposal;
        private final Group group;
        private final GroupStates states;
        private final List<StoredPayment> payments;
        private final Map<Integer, Doubt> doubts;
        private final Map<Integer, WaitingPayments.Hold> holds;

        Candidates(Transaction tx, Proposal proposal, Group group) {
            this.tx = tx;
            this.proposal = proposal;
            this.group = group;
            this.states = PaymentTables.states(tx, group.fileId(), group.first());
            this.payments = PaymentTables.payments(tx, group.fileId(), group.first());
            this.doubts = OpenPayments.doubts(tx, group);
            this.holds = WaitingPayments.holds(tx, group);
        }

        Finding add(PaymentId id, String coreReference) {
            int index = id.position() - group.first();
            PaymentState wanted = stateFor(proposal.decision());
            Doubt doubt = doubts.get(id.position());
            if (states.get(index) != wanted || (wanted == PaymentState.IN_DOUBT && doubt == null)) {
                return Desk.unchanged(id, "It is not " + wanted + ".");
            }
            Optional<String> objection = Optional.empty();
            if (proposal.decision() == Decision.POSTED && !Settlement.isReference(coreReference)) {
                objection = Optional.of("It needs the core's reference.");
            } else if (proposal.decision() == Decision.NOT_POSTED && doubt != null) {
                Instant at = proposal.proposedAt();
                objection = doubt.objectionTo(Doubt.Absence.asOf(at), desk.longestProcessing(group, doubt));
            }
            if (objection.isPresent()) {
                return Desk.unchanged(id, objection.get());
            }
            Payment payment = payments.get(index).payment();
            ProposalTables.Item item = new ProposalTables.Item(
                    id,
                    doubt == null ? requireNonNull(holds.get(id.position())).number() : doubt.intent(),
                    coreReference,
                    payment.amount(),
                    payment.currency());
            ProposalTables.add(tx, proposal.id(), group, item);
            return item.finding();
        }
    }
}
