package io.h2h.store.payment;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import io.h2h.store.event.Outbox;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Records what clearing did with one group's payments to other banks. A settled payment is {@code POSTED} and a returned
 * one {@code REJECTED}: every release reads both, and nothing is ever sent from either. The caller has the partner told.
 */
public final class Clearance {
    private final Transaction tx;
    private final OpenPayments.Group group;
    private final GroupStates states;
    private final History history;
    private final Instant now = Instant.now();
    private final List<Change> made = new ArrayList<>();
    private final BitSet settled = new BitSet();
    private final BitSet returned = new BitSet();

    /** Locks the group until the transaction ends. */
    public Clearance(Transaction tx, OpenPayments.Group group) {
        tx.beImpatient();
        tx.beDurable();
        this.tx = tx;
        this.group = group;
        states = PaymentTables.lockStates(tx, group.fileId(), group.first());
        history = History.of(tx, group.fileId(), group.first(), states.size());
    }

    /** With the changes made so far. */
    public History history() {
        return history;
    }

    public void settle(int index) {
        require(states.get(index) == PaymentState.SETTLING, index);
        String coreReference = requireNonNull(history.posting(index)).note();
        make(new Change(index, PaymentState.POSTED, null, coreReference));
        settled.set(index);
    }

    /** The refund is the core's reference of the credit that gave the partner its money back. */
    public void giveBack(int index, Problem reason, String refund) {
        require(states.get(index) == PaymentState.SETTLING || history.isSettled(index), index);
        make(new Change(index, PaymentState.REJECTED, reason, refund));
        returned.set(index);
    }

    /** Whether anything changed. */
    public boolean save(String node) {
        if (!made.isEmpty()) {
            Journal.write(tx, group.fileId(), states, made, node, 0);
            Outbox.tell(tx, group.fileId(), group.first(), Outbox.PAYMENT_SETTLED, settled);
            Outbox.tell(tx, group.fileId(), group.first(), Outbox.PAYMENT_RETURNED, returned);
        }
        return !made.isEmpty();
    }

    private void make(Change change) {
        states.set(change);
        history.note(change, now);
        made.add(change);
    }

    private void require(boolean allowed, int index) {
        if (!allowed) {
            throw new IllegalStateException(new PaymentId(group.fileId(), group.first() + index) + " is "
                    + states.get(index) + ", and not with clearing");
        }
    }
}
