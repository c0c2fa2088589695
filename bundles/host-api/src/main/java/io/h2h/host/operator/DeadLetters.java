package io.h2h.host.operator;

import io.h2h.api.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Work that waits for an operator, and doing work again. Actions are audited and return a sentence that says what was
 * done; one that is refused throws {@link IllegalArgumentException}.
 */
@ProviderType
public interface DeadLetters {
    /**
     * A file's work of one kind.
     *
     * @param work INTAKE, POSTING or REPORTS
     * @param kind DEAD_LETTER or REVIEW
     */
    record Letter(
            String fileId, String partnerId, String name, String work, String kind, int retries, Problem reason) {}

    /** Oldest file first. */
    List<Letter> list(int limit);

    /** Makes whatever a file waits with due now, with all its retries ahead of it. */
    String retry(String fileId, String actor);

    /** Gives up what waits for an operator. No payment that may have been posted is touched. */
    String discard(String fileId, String actor);

    /** Delivers the same bytes again: those of the report with this number, or of the latest. */
    String redeliver(String fileId, @Nullable Integer report, String actor);

    /** Takes the stored bytes in as a new file, which the duplicate checks then judge. */
    String reprocess(String fileId, String actor);
}
