package io.h2h.core.posting;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One request to the core: a single payment, or a batch of one group's payments. */
final class Transfer {
    /** Five digits in base 36. */
    private static final int MARKS = 60_466_176;

    private final GroupPostings group;
    private final int[] indexes;
    private final String batchId;
    private final boolean splitOff;

    Transfer(GroupPostings group, int[] indexes, boolean splitOff) {
        this(group, indexes, indexes.length == 1 ? "" : batchId(group, indexes), splitOff);
    }

    private Transfer(GroupPostings group, int[] indexes, String batchId, boolean splitOff) {
        this.group = group;
        this.indexes = indexes;
        this.batchId = batchId;
        this.splitOff = splitOff;
    }

    GroupPostings group() {
        return group;
    }

    int size() {
        return indexes.length;
    }

    /** The place in the group of its nth payment. */
    int index(int n) {
        return indexes[n];
    }

    /** Empty for a single payment. */
    String batchId() {
        return batchId;
    }

    Posting single() {
        return group.postingOf(indexes[0]);
    }

    PostingBatch batch() {
        List<Posting> credits = new ArrayList<>(indexes.length);
        for (int index : indexes) {
            credits.add(group.postingOf(index));
        }
        return new PostingBatch(batchId, credits, splitOff);
    }

    Transfer firstHalf() {
        return new Transfer(group, Arrays.copyOfRange(indexes, 0, indexes.length / 2), true);
    }

    Transfer secondHalf() {
        return new Transfer(group, Arrays.copyOfRange(indexes, indexes.length / 2, indexes.length), true);
    }

    /** It keeps its id, which its intents name. */
    Transfer without(BitSet cancelled) {
        return cancelled.isEmpty()
                ? this
                : new Transfer(
                        group,
                        Arrays.stream(indexes).filter(i -> !cancelled.get(i)).toArray(),
                        batchId,
                        splitOff);
    }

    /** The first payment's id, and a mark that tells this batch from others that the payment has been in. */
    private static String batchId(GroupPostings group, int[] indexes) {
        Hasher members = Hashing.murmur3_32_fixed().newHasher();
        for (int index : indexes) {
            members.putInt(index);
        }
        return group.idOf(indexes[0]) + "+"
                + Integer.toString(Math.floorMod(members.hash().asInt(), MARKS), Character.MAX_RADIX);
    }
}
