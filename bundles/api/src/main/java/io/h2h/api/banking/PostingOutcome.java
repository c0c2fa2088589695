package io.h2h.api.banking;

import io.h2h.api.Problem;

/** What is known after one attempt to post. When unsure, it is {@link InDoubt}. */
public sealed interface PostingOutcome {
    /** The core confirmed the posting under this reference. */
    record Posted(String coreReference) implements PostingOutcome {}

    /** The core said that no money moved. */
    record Rejected(Problem reason) implements PostingOutcome {}

    /** No byte of the request was written, so it is safe to send later. The cause is for operators. */
    record NotSent(String cause) implements PostingOutcome {}

    /** Money may have moved. The payment is never sent again on its own. The cause is for operators. */
    record InDoubt(String cause) implements PostingOutcome {}
}
