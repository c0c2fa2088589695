package io.h2h.host.operator;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Payments in doubt and held payments. A request that cannot be met throws {@link IllegalArgumentException}, with a
 * sentence for the operator.
 */
@ProviderType
public interface Reviews {
    /**
     * A payment in doubt.
     *
     * @param quietSince when its sender gave the request up or was confirmed dead; null until then
     * @param lastAnswer what the latest inquiry came to
     */
    record InDoubt(
            String paymentId,
            String partnerId,
            String reference,
            BigDecimal amount,
            String currency,
            String provider,
            String node,
            Instant sentAt,
            String cause,
            @Nullable Instant quietSince,
            String lastAnswer) {}

    /** A payment that waits to be released or rejected. */
    record Held(
            String paymentId, String partnerId, String reference, BigDecimal amount, String currency, String reason) {}

    /** What became of one payment, or of a dead letter, whose id is its file's. */
    record Finding(String paymentId, Result result, String detail) {}

    /** The last three need a person. */
    enum Result {
        POSTED,
        /** It is sent again. */
        NOT_POSTED,
        RELEASED,
        REJECTED,
        RETRIED,
        DISCARDED,
        PROPOSED,
        /** The extract has it, and the database knew so. */
        AGREED,
        UNCHANGED,
        /** The extract and the database contradict each other. */
        CONFLICT,
        /** The extract has it, and the database has no such payment. */
        UNKNOWN
    }

    /** What two people can decide: of a doubt, of a hold, or of a dead letter, two each. The names are stored. */
    enum Decision {
        POSTED,
        NOT_POSTED,
        RELEASE,
        REJECT,
        RETRY,
        DISCARD
    }

    /**
     * The operator's word that an extract holds every posting that one provider made in this time.
     *
     * @param provider may be null while all open doubts are with the same one
     */
    record Period(Instant from, Instant until, @Nullable String provider) {}

    /**
     * A decision that waits for a second operator, or has had one.
     *
     * @param payments how many payments, or dead letters
     * @param state OPEN, APPROVED or DECLINED
     */
    record Proposal(
            long id,
            Decision decision,
            long payments,
            Map<String, BigDecimal> totals,
            String reason,
            String proposedBy,
            Instant proposedAt,
            String state,
            String decidedBy) {}

    /** Oldest file first, of one file or of all. */
    List<InDoubt> doubts(@Nullable String fileId, int limit);

    List<Held> holds(@Nullable String fileId, int limit);

    /** Asks the core now. Each id is a payment's or a file's; none means all. */
    void inquire(List<String> ids, String actor, Consumer<Finding> findings);

    /**
     * Holds a CSV of the core's postings against the database. One that cannot be read changes nothing.
     *
     * @param complete null if an absence from it proves nothing
     * @param afterRestore also marks as posted what the database believes unsent, held or being sent, and holds
     *     an unsent payment whose rows are in conflict
     */
    void loadExtract(
            String name,
            InputStream csv,
            @Nullable Period complete,
            boolean afterRestore,
            String actor,
            Consumer<Finding> findings)
            throws IOException;

    /**
     * Fixes the payments that the decision could apply to now; later ones never join them.
     *
     * @param ids each a payment's or a file's, and for {@code POSTED} followed by {@code =REFERENCE}; none means all
     * @param coreReference for the payments that have none of their own
     */
    Proposal propose(
            Decision decision,
            List<String> ids,
            String coreReference,
            String reason,
            String actor,
            Consumer<Finding> findings);

    /** Newest first. */
    List<Proposal> proposals(boolean decidedToo, int limit);

    /** Only the open ones, or only the decided ones; newest first, from the one below {@code before} if that is given. */
    List<Proposal> pageOfProposals(boolean open, @Nullable Long before, int limit);

    /** The payments of a proposal, each with its amount. */
    void paymentsOf(long proposal, Consumer<Finding> findings);

    /** Only for an operator other than the one who proposed it. */
    void approve(long proposal, String actor, Consumer<Finding> findings);

    void decline(long proposal, String actor);
}
