package io.h2h.sandbox.chaos;

import io.h2h.sandbox.traffic.Breaches;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one chaos run.
 *
 * @param faults how many of each kind
 * @param events null in a run without Kafka
 * @param breaches the first of them
 */
public record ChaosResult(
        long seed,
        long seconds,
        Map<String, Long> faults,
        FileCounts files,
        PaymentCounts payments,
        EventCheck.@Nullable Counts events,
        long breachCount,
        List<String> breaches) {
    /** Each failed upload was tried again. */
    public record FileCounts(int sent, int failedUploads, int duplicates, int reports, long unanswered) {}

    /** A payment that was sent in several files counts once. */
    public record PaymentCounts(
            long sent, long postings, long wrongIban, long inDoubt, long doubled, long lost, long untrue) {}

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("Seed " + seed + ": "
                + faults.values().stream().mapToLong(Long::longValue).sum() + " faults; " + seconds + " s in all");
        faults.forEach((kind, count) -> lines.add(String.format(Locale.ROOT, "  %4d  %s", count, kind)));
        lines.add("Files: " + files.sent + ", with " + files.reports + " reports; uploads tried again: "
                + files.failedUploads + "; refused as duplicates: " + files.duplicates);
        lines.add("Payments: " + payments.sent + "; postings in the ledger: " + payments.postings
                + "; with a wrong IBAN: " + payments.wrongIban + "; still in doubt: " + payments.inDoubt);
        lines.add(
                events == null
                        ? "Events: not checked, since there was no Kafka"
                        : "Events: " + events.distinct() + "; delivered again: " + events.repeats()
                                + "; wrong or missing: " + events.wrong());
        lines.add("Doubled: " + payments.doubled + "; lost: " + payments.lost + "; untrue statuses: " + payments.untrue
                + "; files not answered: " + files.unanswered);
        lines.addAll(Breaches.verdict(breaches, breachCount));
        return lines;
    }
}
