package io.h2h.host.operator;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Clearing's settlements and returns, as operators enter them. Where {@link FourEyes#required()}, they wait for a second
 * person. Each action is audited. A refusal is an {@link IllegalArgumentException} with a sentence to show.
 */
@ProviderType
public interface ClearingNotices {
    /** What became of a notice. */
    enum Result {
        SETTLED,
        RETURNED,
        /** It was recorded before. */
        REPEATED,
        /** A settlement that came after the return. */
        OVERTAKEN,
        /** It is kept until the payment's posting is recorded. */
        WAITING,
        /** It does not fit the payment, or there is none. */
        REFUSED,
        /** It contradicts what is recorded about the money. */
        CONFLICT
    }

    /**
     * What an entry came to.
     *
     * @param proposed nothing is recorded until a second person approves this number
     * @param faults the first of the sentences on what was not recorded; the audit trail has all
     */
    record Outcome(long number, boolean proposed, Map<Result, Long> counts, List<String> faults) {}

    /**
     * Notices that wait for approval.
     *
     * @param examples the first of them, in words
     */
    record Proposal(
            long number,
            String proposedBy,
            Instant proposedAt,
            String source,
            long settlements,
            long returns,
            List<String> examples) {}

    /**
     * What is open.
     *
     * @param reading whether and how this node reads notices from the clearing channel
     * @param waiting notices whose payments' postings are not recorded yet
     */
    record Overview(String reading, long waiting, @Nullable Instant oldestWaiting, List<Proposal> proposals) {}

    /** One notice, by the names of a file's columns. */
    Outcome enter(Map<String, String> notice, String actor);

    /** A CSV of notices. One bad line refuses all of it. */
    Outcome load(String name, InputStream csv, String actor) throws IOException;

    Outcome approve(long number, String actor);

    void decline(long number, String actor);

    Overview overview();
}
