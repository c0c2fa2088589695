package io.h2h.host.operator;

import java.time.Duration;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** What this node has done since it started. Reading it asks no database. Dry runs and rehearsals do not count. */
@ProviderType
public interface Measurements {
    /**
     * One step's work for one partner.
     *
     * @param calls one for a file, or for each group of payments
     * @param failures calls that threw, which is also how a step rejects a file
     * @param nanos includes, for a step that reads a stream, the steps that it waits for
     */
    record Step(String code, String partnerId, long calls, long failures, long nanos) {}

    /** A number of one partner's payments, under a label. */
    record Count(String partnerId, String label, long payments) {}

    /**
     * How long a provider took over a sample of its postings.
     *
     * @param counts for each of the bounds, those above the one before and up to it; last, those above all
     */
    record Latency(String provider, List<Duration> bounds, List<Long> counts, long nanos) {}

    List<Step> steps();

    /** Attempts to post, labelled {@code posted}, {@code rejected}, {@code in_doubt} or {@code not_sent}. */
    List<Count> postings();

    /** The payments of the files that this node completed, labelled with their ISO status. */
    List<Count> completed();

    List<Latency> coreLatencies();
}
