package io.h2h.acknack;

import com.google.common.collect.Iterables;
import io.h2h.api.Settings;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;

/** Which payments a report lists. Its status and counts always cover all of them. */
enum Listing {
    ALL,
    /** Those that are not accepted. */
    EXCEPTIONS;

    static Listing of(Settings settings) {
        return settings.choice("list", "all", "all", "exceptions").equals("all") ? ALL : EXCEPTIONS;
    }

    Report applyTo(Report report) {
        if (this == ALL) {
            return report;
        }
        return new Report(
                report.id(),
                report.kind(),
                report.baseName(),
                report.createdAt(),
                report.fileName(),
                report.messageName(),
                report.messageId(),
                report.status(),
                report.reason(),
                report.counts(),
                Iterables.filter(
                        report.payments(), result -> result.status() != Status.ACSC && result.status() != Status.ACSP));
    }
}
