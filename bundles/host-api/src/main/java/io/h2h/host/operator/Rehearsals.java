package io.h2h.host.operator;

import io.h2h.host.config.Partner;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Tries a candidate on real files. Only intake runs, and nothing is stored, posted or delivered. */
@ProviderType
public interface Rehearsals {
    /** The most differences that are listed for one file. */
    int MAX_LISTED = 1000;

    /**
     * Runs a partner's newest files through what is live and through the candidate, and compares the two.
     *
     * @param versions installed bundles, as {@code bundle/version}, that stand in for the live ones
     * @param draft stands in for the partner's configuration; null to use the current one
     */
    List<RehearsedFile> rehearse(String partnerId, Set<String> versions, @Nullable Partner draft, int files);

    /**
     * How one file came out.
     *
     * @param live {@code ACCEPT}, or the file's rejection or failure
     * @param candidate the same, under the candidate
     * @param unusedVersions those of the rehearsed versions that this file's intake never called
     * @param differing how many payments come out differently
     */
    record RehearsedFile(
            String id,
            String name,
            long payments,
            String live,
            String candidate,
            List<String> unusedVersions,
            long differing,
            List<Difference> differences) {}

    /** One field of one payment; the field {@code outcome} says whether it would be paid, held or rejected. */
    record Difference(String paymentId, String reference, String field, String live, String candidate) {}
}
