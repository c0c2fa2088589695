package io.h2h.web;

import io.h2h.api.report.Status;
import io.h2h.host.operator.Today;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Payments by where they stand, as the parts of a bar whose whole length stands for {@code scale} payments. */
record Bar(long paid, long pending, long rejected, long scale) {

    /** One payment in a million must still show. */
    private static final double LEAST_PERCENT = 1;

    /** In percent of the whole length. */
    record Part(String kind, double start, double length) {}

    static Bar of(Today.Counts counts, long scale) {
        return new Bar(counts.paid(), counts.pending(), counts.rejected(), scale);
    }

    static Bar of(Map<Status, Long> counts) {
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        long pending = counts.getOrDefault(Status.PDNG, 0L);
        long rejected = counts.getOrDefault(Status.RJCT, 0L);
        return new Bar(all - pending - rejected, pending, rejected, all);
    }

    long total() {
        return paid + pending + rejected;
    }

    String summary() {
        return Wording.number(paid) + " paid, " + Wording.number(pending) + " pending, " + Wording.number(rejected)
                + " rejected";
    }

    List<Part> parts() {
        double fit = Math.min(1, 100 / (percent(paid) + percent(pending) + percent(rejected)));
        double first = percent(paid) * fit;
        double second = percent(pending) * fit;
        return Stream.of(
                        new Part("paid", 0, first),
                        new Part("pending", first, second),
                        new Part("rejected", first + second, percent(rejected) * fit))
                .filter(part -> part.length() > 0)
                .toList();
    }

    private double percent(long count) {
        return count == 0 ? 0 : Math.max(LEAST_PERCENT, 100.0 * count / scale);
    }
}
