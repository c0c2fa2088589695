package io.h2h.host.operator;

import io.h2h.api.Problem;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import org.osgi.annotation.versioning.ProviderType;

/** The day at a glance, over all nodes. The bundle that provides this may be absent. */
@ProviderType
public interface Today {

    /** Of the files that arrived since midnight in the bank's time zone. */
    Volumes volumes();

    /** Files of any day that wait for something, those that need a person first, then the oldest. */
    Stuck stuck(int limit);

    /**
     * Files, and their payments by where they stand. Those of a finished file count as they stood when it finished.
     *
     * @param refusedFiles those of the files that were rejected whole, or were duplicates
     */
    record Counts(long files, long refusedFiles, long paid, long pending, long rejected) {

        public static final Counts NONE = new Counts(0, 0, 0, 0, 0);

        public long payments() {
            return paid + pending + rejected;
        }

        public Counts plus(Counts other) {
            return new Counts(
                    files + other.files,
                    refusedFiles + other.refusedFiles,
                    paid + other.paid,
                    pending + other.pending,
                    rejected + other.rejected);
        }
    }

    /**
     * What has arrived.
     *
     * @param byMinute by the minute in which the file arrived
     * @param submitted by currency, without payments whose amount, currency or debit account was invalid; it follows
     *     {@link Search#lag}
     */
    record Volumes(
            Instant since,
            Counts total,
            SortedMap<Instant, Counts> byMinute,
            SortedMap<String, Counts> byPartner,
            SortedMap<String, BigDecimal> submitted) {}

    /** Why a file waits. A person must act on the first four. */
    enum Cause {
        IN_DOUBT,
        DEAD_LETTER,
        REVIEW,
        HELD,
        BLOCKED,
        RETRY,
        PLANNED
    }

    /** One file and one of its causes. */
    record Waiting(String fileId, String partnerId, String name, Instant receivedAt, Cause cause, Problem reason) {}

    /** {@code files} counts all that wait, by cause, and not only those that are listed. */
    record Stuck(SortedMap<Cause, Long> files, List<Waiting> listed) {}
}
