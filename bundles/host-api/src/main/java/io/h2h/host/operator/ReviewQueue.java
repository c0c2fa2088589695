package io.h2h.host.operator;

import io.h2h.host.operator.Reviews.Decision;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * All that waits for people, in one list. {@link Reviews} proposes, approves and declines decisions on it. Only open
 * files are read, so history costs nothing. A bad argument is an {@link IllegalArgumentException} with a sentence.
 */
@ProviderType
public interface ReviewQueue {
    int MAX_PAGE = 10_000;

    /** Why something waits. */
    enum Kind {
        HELD,
        DOUBT,
        /** A file whose retries are used up, or that a step has put up for review. */
        DEAD_LETTER;

        public List<Decision> decisions() {
            return switch (this) {
                case HELD -> List.of(Decision.RELEASE, Decision.REJECT);
                case DOUBT -> List.of(Decision.POSTED, Decision.NOT_POSTED);
                case DEAD_LETTER -> List.of(Decision.RETRY, Decision.DISCARD);
            };
        }
    }

    /**
     * A payment or, for a dead letter, a file.
     *
     * @param id what {@link Reviews#propose} takes
     * @param caseId differs each time that the same payment or file comes to wait
     * @param receivedAt when its file arrived
     * @param amount null for a dead letter, whose reference, beneficiary and currency are empty
     * @param proposal the newest open proposal that covers it
     */
    record Item(
            Kind kind,
            String id,
            String caseId,
            String fileId,
            String fileName,
            String partnerId,
            Instant receivedAt,
            String reference,
            String beneficiary,
            @Nullable BigDecimal amount,
            String currency,
            String reason,
            @Nullable Long proposal) {}

    /** Null matches all. */
    record Filter(
            @Nullable Kind kind,
            @Nullable String partnerId,
            @Nullable String fileId) {
        public static final Filter ALL = new Filter(null, null, null);
    }

    /** The next page comes after {@code next}, which is null on the last. */
    record Page(List<Item> items, @Nullable String next) {}

    /** How many of a kind wait, and when the oldest of their files arrived. */
    record Depth(Kind kind, long count, @Nullable Instant oldest) {}

    /**
     * What two people have decided in another system.
     *
     * @param source names it there, and is never used for another
     * @param proposedAt the date of the first one's evidence
     */
    record Ruling(
            String source,
            String caseId,
            Decision decision,
            String coreReference,
            String reason,
            String proposedBy,
            Instant proposedAt,
            String approvedBy) {}

    /** Oldest file first. With {@code after} null, from the start. */
    Page page(Filter filter, @Nullable String after, int limit);

    /** One for each kind. */
    List<Depth> depths();

    /** Empty once the case is settled. */
    Optional<Item> find(String caseId);

    Optional<Reviews.Proposal> proposal(long id);

    /**
     * Records a ruling as an approved proposal and carries it out, all or nothing. The same source a second time, on any
     * node, changes nothing and returns the same proposal.
     *
     * @throws IllegalArgumentException if the two are one person, the case is settled, or the store refuses
     */
    Reviews.Proposal apply(Ruling ruling);
}
