package io.h2h.store.payment;

import io.h2h.api.banking.PostingOutcome;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What a sender commits to one group: first the outcomes of its intents, then moves such as new intents.
 *
 * @param cancelled gets the indexes of the moves that were left out; no request may leave for them
 */
public record GroupChanges(int first, List<Change> outcomes, List<Change> moves, BitSet cancelled) {
    private static final PostingOutcome UNCONFIRMED = new PostingOutcome.NotSent("Its intent was not confirmed.");

    /** Empty, to be filled. */
    public GroupChanges(int first) {
        this(first, new ArrayList<>(), new ArrayList<>(), new BitSet());
    }

    public boolean isEmpty() {
        return outcomes.isEmpty() && moves.isEmpty();
    }

    /** What is true if a commit of these intents has failed, so that no request has left for them. */
    public GroupChanges withIntentsUnsent() {
        List<Change> known = new ArrayList<>(outcomes);
        moves.forEach(intent -> known.add(Change.outcome(intent.index(), UNCONFIRMED, false)));
        return new GroupChanges(first, known, List.of(), new BitSet());
    }
}
