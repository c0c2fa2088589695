package io.h2h.store.payment;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.host.operator.FileState;
import io.h2h.host.partner.Cancellation;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import io.h2h.store.work.WorkQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Rejects payments of one file that are known not to have been sent. It takes the same lock on a group as an intent
 * does, so of the two exactly one comes first. Only for a database that is trusted.
 */
public final class Cancelling {
    private final Transaction tx;
    private final long fileId;
    private final String node;
    private final Problem reason;

    /** The sentence is what the partner reads. */
    public Cancelling(Transaction tx, long fileId, String node, String sentence) {
        this.tx = tx;
        this.fileId = fileId;
        this.node = node;
        this.reason = new Problem(ErrorCode.VAL_020, sentence);
    }

    public Cancellation ofPayment(int firstOfGroup, int position) {
        return cancel(List.of(firstOfGroup), candidate -> candidate == position);
    }

    public Cancellation ofFile() {
        return cancel(PaymentTables.groups(tx, fileId), position -> true);
    }

    private Cancellation cancel(List<Integer> groups, IntPredicate named) {
        tx.beImpatient();
        tx.beDurable();
        Cancellation total = Cancellation.NONE;
        List<Integer> changed = new ArrayList<>();
        for (int first : groups) {
            Cancellation ofGroup = cancelIn(first, named);
            total = total.plus(ofGroup);
            if (ofGroup.cancelled() > 0) {
                changed.add(first);
            }
        }
        // Groups, then the file, then work: the order in which all others lock. A file in screening gets its postings
        // when it leaves.
        if (!changed.isEmpty() && FileTable.lockState(tx, fileId) != FileState.SCREENING) {
            changed.forEach(first -> WorkQueue.addPosting(tx, fileId, first));
        }
        return total;
    }

    private Cancellation cancelIn(int first, IntPredicate named) {
        GroupStates states = PaymentTables.lockStates(tx, fileId, first);
        Change[] last = PaymentTables.lastChanges(tx, fileId, first, states.size());
        List<Change> made = new ArrayList<>();
        int before = 0;
        int rejected = 0;
        int tooLate = 0;
        for (int index = 0; index < states.size(); index++) {
            if (!named.test(first + index)) {
                continue;
            }
            PaymentState state = states.get(index);
            if (state == PaymentState.REJECTED && last[index].isBecause(ErrorCode.VAL_020)) {
                before++;
            } else if (state == PaymentState.REJECTED) {
                rejected++;
            } else if (state.mayBecome(PaymentState.REJECTED) && !last[index].isDisputed()) {
                made.add(new Change(index, PaymentState.REJECTED, reason, ""));
            } else {
                tooLate++;
            }
        }
        made.forEach(states::set);
        Journal.save(tx, fileId, states, made, node, 0);
        return new Cancellation(made.size(), before, rejected, tooLate);
    }
}
