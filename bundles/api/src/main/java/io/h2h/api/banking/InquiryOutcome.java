package io.h2h.api.banking;

/** What the core says of a posting that is in doubt. When unsure, it is {@link Unknown}. */
public sealed interface InquiryOutcome {
    /** The core has the posting, for the same amount, under this reference. */
    record Posted(String coreReference) implements InquiryOutcome {}

    /** The core looked everywhere that the posting could be. The host decides whether it could still arrive. */
    record NotFound() implements InquiryOutcome {}

    /** No usable answer. The cause is for operators. */
    record Unknown(String cause) implements InquiryOutcome {}

    /** The provider has no way to ask. */
    record Unsupported() implements InquiryOutcome {}
}
