package io.h2h.store.payment;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import io.h2h.api.Accounts;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.event.Outbox;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.WorkQueue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves payments under a claim. An intent commits only under a claim that still holds, and only on a payment that
 * is known not to have been posted; an outcome counts only if it answers the payment's latest intent.
 */
public final class StateMachine {
    private static final Logger LOG = LoggerFactory.getLogger(StateMachine.class);

    private record Locked(GroupStates states, boolean held) {}

    private final Claim claim;

    public StateMachine(Claim claim) {
        this.claim = claim;
    }

    /** Stores a new group: every payment is ready, but for the steps' verdicts. */
    public void insert(
            Transaction tx, int first, List<StoredPayment> payments, List<Change> verdicts, boolean screened) {
        byte[] codes = new byte[payments.size()];
        Arrays.fill(codes, PaymentState.READY.code());
        verdicts.forEach(verdict -> codes[verdict.index()] = verdict.state().code());
        tx.later("""
                WITH packed AS (INSERT INTO payment_group VALUES (?, ?, ?))
                INSERT INTO group_state (file_id, first_position, states, screened) VALUES (?, ?, ?, ?)""", claim.fileId(), first, PackedPayments.bytesOf(payments), claim.fileId(), first, codes, screened);
        if (!verdicts.isEmpty()) {
            tx.later(
                    "INSERT INTO payment_journal (file_id, first_position, node, token, changes) VALUES (?, ?, ?, ?, ?)",
                    claim.fileId(),
                    first,
                    claim.node(),
                    claim.token(),
                    GroupLayout.packChanges(verdicts));
            Outbox.add(tx, claim.fileId(), first, verdicts);
        }
    }

    /** Freezes a group as screening left it. */
    public void freeze(Transaction tx, int first, List<StoredPayment> payments, List<Change> verdicts) {
        WorkQueue.fence(tx, claim);
        GroupStates states = PaymentTables.lockStates(tx, claim.fileId(), first);
        if (states.screened() || states.size() != payments.size()) {
            throw new IllegalStateException("A group is frozen once, and whole");
        }
        tx.later(
                "UPDATE payment_group SET payments = ? WHERE file_id = ? AND first_position = ?",
                PackedPayments.bytesOf(payments),
                claim.fileId(),
                first);
        tx.later(
                "UPDATE group_state SET screened = true WHERE file_id = ? AND first_position = ?",
                claim.fileId(),
                first);
        List<Change> made = new ArrayList<>(verdicts.size());
        Supplier<History> history = Suppliers.memoize(() -> History.of(tx, claim.fileId(), first, states.size()));
        for (Change verdict : verdicts) {
            Change hold = states.get(verdict.index()) == PaymentState.HELD
                    ? history.get().last(verdict.index())
                    : null;
            if (hold == null || (verdict.state() == PaymentState.REJECTED && !hold.isDisputed())) {
                applyAround(states, List.of(verdict), made, new BitSet());
            } else {
                made.add(hold.afterScreening(verdict));
            }
        }
        Journal.save(tx, claim.fileId(), states, made, claim.node(), claim.token());
    }

    /**
     * Makes moves that need no word from core banking. One that is not allowed throws, and none is made. One on a
     * payment that has been cancelled since it was read is left out.
     */
    public void move(Transaction tx, int first, List<Change> moves) {
        if (!record(tx, first, List.of(), moves)) {
            throw new ClaimLost();
        }
    }

    /**
     * Records the outcomes of this claim's intents, then makes moves such as new intents. Recording an outcome again
     * changes no state, so a commit whose fate is unknown can be repeated.
     *
     * @return false if the claim is lost: the outcomes are recorded all the same, but no move is made
     */
    public boolean record(Transaction tx, int first, List<Change> outcomes, List<Change> moves) {
        BitSet cancelled = new BitSet();
        boolean held = record(tx, List.of(new GroupChanges(first, outcomes, moves, cancelled)));
        for (Change move : moves) {
            if (move.state() == PaymentState.SENDING && cancelled.get(move.index())) {
                throw forbidden(first, PaymentState.REJECTED, move);
            }
        }
        return held;
    }

    /** As the other {@code record}, for several groups in the order of the file, and a sender that may race a cancellation. */
    public boolean record(Transaction tx, List<GroupChanges> groups) {
        // The claim is locked before the groups, and both in one round trip.
        WorkQueue.lockForNext(tx, claim);
        List<Locked> locked = tx.list(
                """
                SELECT *, EXISTS (SELECT FROM work WHERE token = ?) AS held FROM group_state
                WHERE file_id = ? AND first_position = ANY (?) ORDER BY first_position FOR UPDATE""",
                row -> new Locked(new GroupStates(row), row.getBoolean("held")),
                claim.token(),
                claim.fileId(),
                groups.stream().mapToInt(GroupChanges::first).toArray());
        boolean held = locked.get(0).held();
        for (int i = 0; i < groups.size(); i++) {
            GroupStates states = locked.get(i).states();
            checkArgument(states.first() == groups.get(i).first(), "The groups must exist, and be in order");
            record(tx, states, groups.get(i), held);
        }
        return held;
    }

    private void record(Transaction tx, GroupStates states, GroupChanges changes, boolean held) {
        int first = states.first();
        List<Change> outcomes = changes.outcomes();
        List<Change> moves = changes.moves();
        List<Change> made = new ArrayList<>(outcomes.size() + moves.size());

        BitSet mine = held ? null : latestIntentsOfThisClaim(tx, first);
        Supplier<History> history = Suppliers.memoize(() -> History.of(tx, claim.fileId(), first, states.size()));
        for (Change outcome : outcomes) {
            PaymentState state = states.get(outcome.index());
            // Whoever takes a part over first turns the intents that it finds into doubts, so under a held claim all
            // are its own.
            boolean answers =
                    mine == null ? state == PaymentState.SENDING : mine.get(outcome.index()) && state.isOpenIntent();
            // A doubt is recorded over a doubt too: it says that the sender has given the request up.
            // The core's word that it posted beats whatever made the payment look unsent, such as a fail-over that
            // forgot its intent.
            if (answers || (outcome.state().isPaid() && (state.isUnsent() || state == PaymentState.HELD))) {
                states.set(outcome);
                made.add(outcome);
            } else if (outcome.state().status() != Status.PDNG) {
                // A payment that clearing returned was posted all the same.
                boolean paid = state.isPaid() || history.get().isReturned(outcome.index());
                if (outcome.state().isPaid() != paid || (paid && mine != null && !mine.get(outcome.index()))) {
                    reportConflict(tx, first, outcome, state);
                }
            }
        }
        if (held) {
            applyAround(states, moves, made, changes.cancelled());
        } else if (!made.isEmpty()) {
            // The new owner may already have reported these as pending.
            WorkQueue.addPosting(tx, claim.fileId(), first);
        }
        Journal.save(tx, claim.fileId(), states, made, claim.node(), claim.token());
    }

    /**
     * Turns the intents that earlier claims left open into doubts. Call it before this claim's first intent.
     *
     * @return how many there were
     */
    public int doubtLeftovers(Transaction tx, List<GroupStates> groups) {
        int doubts = 0;
        for (GroupStates seen : groups) {
            if (seen.indexesWhere(PaymentState.SENDING::equals).length > 0) {
                List<Change> moves = Arrays.stream(PaymentTables.lockStates(tx, claim.fileId(), seen.first())
                                .indexesWhere(PaymentState.SENDING::equals))
                        .mapToObj(index -> Change.doubt(index, "The sender stopped before it recorded an outcome."))
                        .toList();
                move(tx, seen.first(), moves);
                doubts += moves.size();
            }
        }
        return doubts;
    }

    private void reportConflict(Transaction tx, int first, Change outcome, PaymentState state) {
        String detail = "Payment " + PaymentEntry.id(FileIds.text(claim.fileId()), first + outcome.index()) + " is "
                + state + ", but core banking's late answer was " + outcome.state() + " " + outcome.note();
        LOG.error("{}", Accounts.maskAll(detail));
        AuditTrail.add(
                tx,
                claim.fileId(),
                List.of(new Trace.Event(
                        Instant.now(), claim.node(), AuditTrail.OUTCOME_CONFLICT, "", "", detail.strip())));
    }

    private static void applyAround(GroupStates states, List<Change> moves, List<Change> made, BitSet cancelled) {
        for (Change move : moves) {
            PaymentState state = states.get(move.index());
            if (state == PaymentState.REJECTED) {
                cancelled.set(move.index());
            } else if (state.mayBecome(move.state()) && (move.state() != PaymentState.SENDING || states.screened())) {
                states.set(move);
                made.add(move);
            } else {
                throw forbidden(states.first(), state, move);
            }
        }
    }

    private static IllegalStateException forbidden(int first, PaymentState state, Change move) {
        return new IllegalStateException(
                "Payment " + (first + move.index() + 1) + " is " + state + " and cannot become " + move.state());
    }

    private BitSet latestIntentsOfThisClaim(Transaction tx, int first) {
        BitSet mine = new BitSet();
        for (PaymentTables.JournalRow row : PaymentTables.journal(tx, claim.fileId(), first)) {
            for (Change change : row.changes()) {
                if (change.state() == PaymentState.SENDING) {
                    mine.set(change.index(), row.token() == claim.token());
                }
            }
        }
        return mine;
    }
}
