package io.h2h.host.operator;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What auditors ask of the gateway. A bad argument is an {@link IllegalArgumentException} with a sentence for them. */
@ProviderType
public interface Audits {
    /**
     * What a walk along the chain found.
     *
     * @param head the last link's number and hash, to be kept outside the database
     * @param records the sealed records that are unchanged
     * @param purged the sealed records that a recorded purge has removed
     * @param faults the first of the {@code faultCount} faults, a sentence each
     */
    record Verification(String head, long records, long purged, long faultCount, List<String> faults) {}

    /**
     * What a purge removed, or would remove.
     *
     * @param days the age that counted, which is never less than the duplicate window
     * @param kept files received before that which are still needed
     * @param finished false if some of the files' data is left for the next purge to remove
     */
    record Purged(int days, long files, long payments, long kept, boolean finished) {}

    /** Checks every record against the chain, and that the chain still has a head that was printed earlier. */
    Verification verify(@Nullable String earlierHead);

    /** The newest events that belong to no file, changes of configuration among them, oldest first. */
    List<Trace.Event> events(Instant since, int limit);

    /** Records the export, then writes a ZIP of all that is known of a file or a payment. */
    void exportEvidence(String id, String actor, OutputStream zip) throws IOException;

    /** Removes the files that have been finished for more than so many days. */
    Purged purge(int olderThanDays, String actor, boolean dryRun);
}
