package io.h2h.host.operator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Changes of configuration that one person drafts and another publishes, and their history. While
 * {@link FourEyes#required}, each change through {@link ConfigEditor} becomes a draft too. A refusal is an
 * {@link IllegalArgumentException} with a sentence.
 */
@ProviderType
public interface ConfigDrafts {
    /** A draft is refused while so many are open. */
    int MAX_OPEN = 200;

    /** Where a draft stands. */
    enum State {
        OPEN,
        /** Open, but a part that it changes has been changed since. It cannot be published. */
        STALE,
        PUBLISHED,
        DECLINED
    }

    /**
     * A change that waits for a second person, or has had one.
     *
     * @param changes a sentence for each
     * @param decidedBy empty while it is open
     */
    record Draft(
            long id,
            State state,
            String reason,
            List<String> changes,
            String draftedBy,
            Instant draftedAt,
            String decidedBy) {}

    /**
     * A change that took effect.
     *
     * @param draftedBy empty if it was applied with no draft
     */
    record Change(long id, Instant at, String draftedBy, String publishedBy, List<String> changes) {}

    /**
     * How one part differs, such as {@code bank} or {@code partner ACME}.
     *
     * @param lines of its YAML, as in a unified diff: each starts with {@code +}, {@code -}, a space or {@code @@}
     */
    record Difference(String part, List<String> lines) {}

    /** Checks a document and keeps it. It may not take content from the node's files with {@code file:}. */
    Draft draft(String yaml, String reason, String actor);

    /** Drafts the undoing of one change. Refused if a part of it has been changed again since. */
    Draft rollBack(long change, String reason, String actor);

    /** Newest first. */
    List<Draft> drafts(boolean decidedToo, int limit);

    Draft find(long draft);

    List<Difference> differenceOfDraft(long draft);

    /** Checks it again and applies it, all or nothing. Refused for whoever drafted it. */
    Change publish(long draft, String actor);

    void decline(long draft, String actor);

    /** Newest first, from the one below {@code before}, or with null from the newest. */
    List<Change> history(@Nullable Long before, int limit);

    List<Difference> differenceOfChange(long change);
}
