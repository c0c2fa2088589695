package io.h2h.store.payment;

import io.h2h.store.Transaction;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a group's journal says beyond the states: whether each payment was ever posted, and when. By index in the group. */
public final class History {
    private final Change[] last;
    private final @Nullable Change[] postings;
    private final @Nullable Instant[] sentAt;

    public History(int size, List<PaymentTables.JournalRow> journal) {
        last = new Change[size];
        postings = new Change[size];
        sentAt = new Instant[size];
        Arrays.fill(last, new Change(0, PaymentState.READY, null, ""));
        for (PaymentTables.JournalRow row : journal) {
            for (Change change : row.changes()) {
                note(change, row.at());
            }
        }
    }

    public static History of(Transaction tx, long fileId, int first, int size) {
        return new History(size, PaymentTables.journal(tx, fileId, first));
    }

    public Change last(int index) {
        return last[index];
    }

    /** The change that recorded its posting, whatever clearing has said since; null if there is none. */
    public @Nullable Change posting(int index) {
        return postings[index];
    }

    /** The time of its latest intent, or of the record of a posting whose intent was forgotten. */
    public @Nullable Instant sentAt(int index) {
        return sentAt[index];
    }

    public boolean isReturned(int index) {
        return postings[index] != null && last[index].state() == PaymentState.REJECTED;
    }

    public boolean isSettled(int index) {
        Change posting = postings[index];
        return posting != null
                && posting.state() == PaymentState.SETTLING
                && last[index].state() == PaymentState.POSTED;
    }

    void note(Change change, Instant at) {
        int index = change.index();
        last[index] = change;
        boolean posts = change.state().isPaid() && postings[index] == null;
        if (posts) {
            postings[index] = change;
        }
        if (change.state() == PaymentState.SENDING || (posts && sentAt[index] == null)) {
            sentAt[index] = at;
        }
    }
}
