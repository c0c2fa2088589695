package io.h2h.sandbox.soak;

import io.h2h.sandbox.traffic.Breaches;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The figures of one soak.
 *
 * @param swapsServed the swaps after which the next files' traces name the version put in, and no other
 * @param failedSteps failures of a step that the traces show; a file may well have got over them
 * @param longestMsByMeans the longest time of a small file that was under way during a swap of each kind
 * @param timed whether the pause counts
 * @param breaches the first of them
 */
public record SoakResult(
        long seed,
        int swaps,
        int swapsServed,
        int files,
        long payments,
        long postings,
        long inDoubt,
        long failedSteps,
        long camelStarts,
        Pause pause,
        Map<String, Long> longestMsByMeans,
        boolean timed,
        long breachCount,
        List<String> breaches) {

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("Swaps: " + swaps + "; traces show the version put in after " + swapsServed);
        lines.add("Files: " + files + ", with " + payments + " payments; steps that failed: " + failedSteps);
        lines.add("Postings in the ledger: " + postings + "; payments in doubt: " + inDoubt);
        lines.add("Starts of the CamelContext: " + camelStarts);
        lines.add("Small files, from the start of sending to the final report:");
        lines.add(times("with no swaps", pause.quiet()));
        lines.add(times("during swaps", pause.swapping()));
        longestMsByMeans.forEach(
                (means, ms) -> lines.add(String.format(Locale.ROOT, "    %-39s longest %5d ms", means, ms)));
        lines.add("  excess of the longest during swaps over the longest with none: " + pause.excessMs() + " ms");
        lines.add("Longest pause: " + pause.pauseMs() + " ms, taken as the " + pause.measure()
                + (timed ? "; the limit is " + Pause.LIMIT_MS + " ms" : "; the short form sets no limit"));
        lines.addAll(Breaches.verdict(breaches, breachCount));
        return lines;
    }

    private static String times(String period, Pause.Times times) {
        return String.format(
                Locale.ROOT,
                "  %-13s %5d files, median %4d ms, longest %5d ms",
                period,
                times.files(),
                times.medianMs(),
                times.longestMs());
    }
}
