package io.h2h.api.banking;

/** What is known after one attempt to post a batch. When unsure, it is {@link Whole} and in doubt. */
public sealed interface BatchOutcome {
    /** It holds for every payment in the batch. A rejection is one of the debit, such as for insufficient funds. */
    record Whole(PostingOutcome outcome) implements BatchOutcome {}

    /**
     * No money moved, and a credit is or may be at fault. The host sends the payments again in smaller batches, and at
     * last singly. The cause is for operators.
     */
    record Split(String cause) implements BatchOutcome {}
}
